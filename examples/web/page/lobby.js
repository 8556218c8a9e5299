import { $, api, guarded, make } from "./tools.js";

const fill = (select, values) => select.replaceChildren(...values.map((v) => new Option(v)));

export async function showLobby(sitDown) {
  const { games, levels } = await api("lobby");
  const { name, game, players, preset } = $("#lobby").elements;
  let rules;

  game.onchange = () => {
    fill(players, games[game.value].players);
    fill(preset, Object.keys(games[game.value].presets));
    players.onchange();
    preset.onchange();
  };
  players.onchange = () => {
    const others = Array.from({ length: players.value - 1 }, (_, index) => {
      const select = make("select");
      fill(select, ["person", ...levels]);
      select.value = "easy";
      return make("label", {}, `Seat ${index + 1} `, select);
    });
    $("#seating").replaceChildren(...others);
  };
  preset.onchange = () => {
    const { options, presets } = games[game.value];
    rules = group(options, presets[preset.value]);
    $("#options").replaceChildren(...rules.elements);
  };
  $("#lobby").onsubmit = guarded(async () => {
    const others = [...$("#seating").querySelectorAll("select")].map((select) => select.value);
    const body = { game: game.value, players: ["person", ...others], rules: rules.read() };
    await sitDown((await api("tables", { body })).table, name.value);
  });

  fill(game, Object.keys(games));
  game.onchange();
  $("#lobby").hidden = false;
}

// The fields for some options, and a function that reads their values.
function group(options, values) {
  const fields = options.map((option) => field(option, values[option.name]));
  return {
    elements: fields.map(({ element }) => element),
    read: () => Object.fromEntries(options.map(({ name }, n) => [name, fields[n].read()])),
  };
}

function field(option, value) {
  const title = option.name.replaceAll("_", " ");
  if (option.type === "group") {
    const { elements, read } = group(option.fields, value);
    return { element: make("fieldset", {}, make("legend", {}, title), ...elements), read };
  }
  const [input, read] = control(option, value);
  input.name = option.name;
  input.required = !option.optional && option.type !== "bool";
  const element = make("label", {}, title, input, make("small", {}, option.help));
  return { element, read: () => (input.value === "" ? null : read(input)) };
}

function control(option, value) {
  switch (option.type) {
    case "bool":
      return [make("input", { type: "checkbox", checked: value }), (box) => box.checked];
    case "int":
      return [make("input", { type: "number", min: option.least, value }), (n) => n.valueAsNumber];
    case "choice": {
      const choices = option.choices.map((c) => new Option(c, c, false, c === value));
      return [make("select", {}, ...choices), (select) => option.choices[select.selectedIndex]];
    }
    case "card":
    case "text":
      return [make("input", { value }), (input) => input.value];
    default:
      return [make("textarea", { value: JSON.stringify(value) }), (t) => JSON.parse(t.value)];
  }
}
