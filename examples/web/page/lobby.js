// The form for a new table. What has been chosen in it outlasts a change of anything else.
import { api, guarded, Refusal } from "./api.js";
import { BadValue, optionFields } from "./options.js";
import { sitDown } from "./seats.js";
import { $, $$, make, showScreen } from "./tools.js";
import { listed, t } from "./words.js";

const { name, game, players, preset } = $("#lobby").elements;
const seating = []; // Who sits at each of the other seats: "person", or a bot's level.
const changes = {}; // For each game, what has been typed over the preset's options.
let offer, fields;

export async function showLobby() {
  offer = await api("lobby");
  fill(
    game,
    Object.entries(offer.games).map(([key, { title }]) => [key, title]),
  );
  showGame();
  showScreen("lobby");
}

// Give a menu new entries, and keep its choice if that is still among them.
function fill(select, entries, chosen = select.value) {
  const options = entries.map(
    ([value, text]) => new Option(text, value, false, `${value}` === chosen),
  );
  select.replaceChildren(...options);
}

function showGame() {
  const chosen = offer.games[game.value];
  fill(
    players,
    chosen.players.map((count) => [count, count]),
  );
  fill(preset, Object.entries(chosen.preset_titles));
  showSeating();
  showOptions();
}

function showSeating() {
  const seats = Array.from({ length: players.value - 1 }, (_, index) => {
    const select = make("select", { onchange: () => (seating[index] = select.value) });
    fill(select, Object.entries(offer.occupants), seating[index] ?? "easy");
    return make("label", {}, make("span", {}, t("Seat {number}", { number: index + 1 })), select);
  });
  $("#seating").replaceChildren(...seats);
}

function showOptions() {
  const { options, presets } = offer.games[game.value];
  fields = optionFields(options, presets[preset.value], (changes[game.value] ??= {}));
  $("#options").replaceChildren(...fields.elements);
  showChanges();
}

function showChanges() {
  const options = $$("#options .changed").map((field) => field.dataset.label);
  $("#changes").hidden = !options.length;
  $("#changes span").textContent = t("Changed from the preset: {options}.", {
    options: listed(options),
  });
  $("#lobby .fault").textContent = "";
  for (const input of $$("#options [aria-invalid]")) input.ariaInvalid = null;
}

async function deal() {
  try {
    const others = $$("#seating select").map((select) => select.value);
    const body = { game: game.value, players: ["person", ...others], rules: fields.read() };
    await sitDown((await api("tables", { body })).table, name.value);
  } catch (error) {
    if (!(error instanceof BadValue || error instanceof Refusal)) throw error;
    showFault(error);
  }
}

// The path is a field's, such as "scoring.ace", or goes on to one of its boxes, as in "values.K".
function showFault({ message, path, input }) {
  const isOnPath = (field) => `${path}.`.startsWith(`${field.dataset.option}.`);
  const field = $$("#options .field").findLast(isOnPath);
  $("#lobby .fault").textContent = field ? `${field.dataset.label}: ${message}` : message;
  if (!field) return;
  $("#lobby details").open = true;
  input ??= field.querySelector(`[data-key="${CSS.escape(path.split(".").at(-1))}"]`);
  input ??= field.querySelector("input, select, textarea");
  input.ariaInvalid = true;
  input.focus();
  input.scrollIntoView({ block: "center" });
}

game.onchange = showGame;
players.onchange = showSeating;
preset.onchange = showOptions;
$("#options").oninput = showChanges;
$("#lobby").onsubmit = guarded(deal);
$("#changes button").onclick = () => {
  delete changes[game.value];
  showOptions();
  preset.focus();
};
