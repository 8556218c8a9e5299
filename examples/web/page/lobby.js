// The form for a new table. What has been chosen in it outlasts a change of anything else.
import { api, guarded } from "./api.js";
import { clearFaults, showFault } from "./faults.js";
import { BadValue, optionFields } from "./options.js";
import { sitDown } from "./seats.js";
import { $, $$, make, showScreen } from "./tools.js";
import { listed, t } from "./words.js";

const { name, game, players, preset } = $("#lobby").elements;
const seating = []; // Who sits at each of the other seats: "person", or a bot's level.
const changes = {}; // For each game, what has been typed over the preset's options.
let offer, fields, latestTrial;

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
  showIdleOptions();
}

function showChanges() {
  const label = ({ dataset, classList }) =>
    classList.contains("idle") ? t("{option} (no effect)", { option: dataset.label }) : dataset.label;
  const options = listed($$("#options .changed").map(label));
  $("#changes").hidden = !options;
  $("#changes span").textContent = t("Changed from the preset: {options}.", { options });
}

// Ask which options are overridden by others, and say so in their fields.
async function showIdleOptions() {
  const trial = (latestTrial = tryRules());
  const idle = await trial;
  if (trial !== latestTrial) return;
  for (const field of $$("#options > .field")) {
    const cause = $$("#options > .field").find((f) => f.dataset.option === idle[field.dataset.option]);
    field.classList.toggle("idle", Boolean(cause));
    field.querySelector(".overridden")?.remove();
    if (!cause) continue;
    const note = t("This has no effect, because of “{option}”.", { option: cause.dataset.label });
    field.append(make("p", { className: "overridden" }, note));
  }
  showChanges();
}

async function tryRules() {
  try {
    return (await api("rules", { body: answers() })).idle;
  } catch {
    return {}; // A fault is shown when the cards are to be dealt, and not while someone types.
  }
}

function answers() {
  const others = $$("#seating select").map((select) => select.value);
  return { game: game.value, players: ["person", ...others], rules: fields.read() };
}

async function deal() {
  try {
    await sitDown((await api("tables", { body: answers() })).table, name);
  } catch (error) {
    if (error instanceof BadValue) showFault(error.input, error.message);
    else if (error.status === 400) showFault(inputAt(error.path) ?? players, error.message);
    else throw error;
  }
}

// A path is a field's, such as "scoring.ace", or goes on to one of its boxes, as in "values.K".
function inputAt(path = "") {
  const isOnPath = (field) => `${path}.`.startsWith(`${field.dataset.option}.`);
  const field = $$("#options .field").findLast(isOnPath);
  const box = field?.querySelector(`[data-key="${CSS.escape(path.split(".").at(-1))}"]`);
  return box ?? field?.querySelector("input, select, textarea");
}

game.onchange = showGame;
players.onchange = () => {
  showSeating();
  showIdleOptions();
};
preset.onchange = showOptions;
$("#options").oninput = () => {
  showChanges();
  showIdleOptions();
};
$("#lobby").onsubmit = guarded(deal);
$("#changes button").onclick = () => {
  delete changes[game.value];
  clearFaults();
  showOptions();
  preset.focus();
};
