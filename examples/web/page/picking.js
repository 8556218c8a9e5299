// From clicks on cards and zones to a move. The server says what may be picked, and why not.
import { Refusal } from "./api.js";
import { fit } from "./board.js";
import { shake } from "./motion.js";
import { showPile } from "./sheets.js";
import { $, $$, make } from "./tools.js";
import { inked, t } from "./words.js";

let seen, ask, picked, choices;
let wasRefused; // Whether the picked cards were last tried on a zone, in vain.

// `askChoices(query)` asks the server what can be done with some cards.
export function startPicking(news, askChoices) {
  [seen, ask, picked, choices] = [news, askChoices, [], news.choices];
}

// Answer a click on a card or a zone. Gives the text of a move if the click makes one.
export async function click(zoneId, card) {
  const zone = seen.zones.find(({ id }) => id === zoneId);
  if (!zone) return;
  if (zone.kind === "build") return toggle(zone.cards);
  if (isPlayable(card)) return toggle([card]);
  if (choices.zones.includes(zone.id)) return clickZone(zone, card);
  if (["hand", "table"].includes(zone.kind)) return zone.cards.includes(card) && toggle([card]);
  const isWinnings = zone.owner !== null && ["pile", "trick"].includes(zone.kind);
  return isWinnings ? showPile(zone) : clickZone(zone, card);
}

const isPlayable = (card) => picked.includes(card) || choices.cards.includes(card);

export function unpick() {
  [picked, choices] = [[], seen.choices];
  showChoices();
}

// Cards that make no move stay picked, with the reason, as long as they are the makings of one.
async function toggle(cards) {
  const adding = !cards.every((card) => picked.includes(card));
  let wanted = [...picked.filter((card) => !cards.includes(card)), ...(adding ? cards : [])];
  let answer = await ask({ picked: wanted });
  // A card of the hand replaces the one before, or else all, if no move could have them together.
  if (adding && isInHand(cards[0]) && isDeadEnd(answer) && picked.length) {
    const pickOnly = async (some) => (answer = await ask({ picked: (wanted = some) }));
    if (wasRefused || isNoKindOfMove(await ask({ picked: wanted.filter(isInHand) }))) {
      await pickOnly([...picked.filter((card) => !isInHand(card)), ...cards]);
    }
    if (isNoKindOfMove(answer)) await pickOnly(cards);
  }
  if (isTooLate(answer)) return;
  if (adding && isHopeless(wanted, answer)) {
    for (const card of cards) shake($(`[data-card="${card}"]`));
    return showChoices(answer.why);
  }
  [picked, choices, wasRefused] = [wanted, wanted.length ? answer : seen.choices, false];
  showChoices();
}

// Somebody has moved since the player last saw the table, so the click meant something else.
const isTooLate = ({ version }) => version !== seen.version;

export const tooLate = () =>
  new Refusal(409, { message: t("The table changed just then, so your move was not made.") });

const isInHand = (card) => seen.view.hand.includes(card);

const isDeadEnd = ({ cards, moves }) => !cards.length && !moves.length;

// The game has no move of this shape, such as one that plays two cards to a trick.
const isNoKindOfMove = (answer) => isDeadEnd(answer) && answer.code === "no-such-move";

function isHopeless(wanted, answer) {
  const isUnplayable = isDeadEnd(answer) && wanted.length === 1 && isInHand(wanted[0]);
  return !seen.choices.cards.length || isUnplayable || isNoKindOfMove(answer);
}

async function clickZone(zone, card) {
  const answer = await ask({ picked, zone: zone.id });
  if (isTooLate(answer)) throw tooLate();
  if (answer.moves.length === 1 && !picked.length && isBuried(card, zone)) return refuse(card);
  // Of several ways to draw from a pile, its top card stands for the first.
  const isTopCard = zone.kind === "pile" && !picked.length && card === zone.cards.at(-1);
  if (answer.moves.length === 1 || (answer.moves.length && isTopCard)) return answer.moves[0];
  if (answer.moves.length) choices = { ...choices, moves: answer.moves, words: answer.words };
  wasRefused = !answer.moves.length;
  showChoices(answer.why);
}

// A click on such a card asks for that card, so it must never draw the one on top.
function isBuried(card, { kind, cards, shown, count }) {
  if (!card || count < 2) return false;
  if (kind === "stock" && shown.includes(card)) return true;
  return ["stock", "pile"].includes(kind) && cards.slice(0, -1).includes(card);
}

async function refuse(card) {
  shake($(`[data-card="${card}"]`));
  showChoices((await ask({ picked: [card] })).why);
}

export function showChoices(why) {
  why ??= isDeadEnd(choices) ? choices.why : null;
  for (const button of $$("[data-card]")) {
    const { card } = button.dataset;
    const playable = isPlayable(card);
    button.classList.toggle("playable", playable);
    button.classList.toggle("drawn", seen.drawn.includes(card));
    button.title = seen.drawn.includes(card) ? t("Just drawn") : "";
    button.ariaPressed = picked.includes(card);
    button.tabIndex = playable || button.closest("#mine") ? 0 : -1;
    if (playable && button.nextSibling) button.closest(".zone").classList.remove("squared");
  }
  for (const zone of $$("[data-zone]")) {
    const target = choices.zones.includes(zone.dataset.zone) && !zone.matches(".build");
    zone.classList.toggle("target", target);
    zone.querySelector("figcaption button").tabIndex = target || zone.matches(".squared") ? 0 : -1;
  }
  const buttons = choices.moves.map((move, n) =>
    make("button", { dataset: { move, key: move } }, ...inked(choices.words[n])),
  );
  if (choices !== seen.choices)
    buttons.push(make("button", { id: "unpick", className: "plain" }, t("Put back")));
  if (seen.view.winners.length) buttons.push(make("button", { id: "again" }, t("Play again")));
  $("#moves").replaceChildren(...buttons);
  $("#hint").textContent = why ?? hint();
  $("#hint").classList.toggle("why", Boolean(why));
  fit();
}

function hint() {
  if (isDeadEnd(choices)) return "";
  if (seen.view.to_move !== seen.view.seat) return t("Be quick, if you want it.");
  if (!picked.length) return choices.cards.length ? t("Your turn. Pick a card.") : t("Your turn.");
  if (!choices.cards.length) return "";
  return choices.moves.length
    ? t("Choose a move, or pick more cards.")
    : t("That is not a move yet. {why}", choices);
}
