// From clicks on cards and zones to a move. The server says what may be picked, and why not.
import { Refusal } from "./api.js";
import { fit } from "./board.js";
import { shake } from "./motion.js";
import { showPile } from "./sheets.js";
import { $, $$, make } from "./tools.js";
import { inked, t } from "./words.js";

let seen, ask, choices;
let picked = [];
let wasRefused; // Whether the picked cards were last tried on a zone, in vain.

// `askChoices(query)` asks the server what can be done with some cards. The picked cards stay
// picked if the news changes nothing for this seat, as when another makes a sealed choice.
export async function startPicking(news, askChoices) {
  const offer = ({ view, choices }) => JSON.stringify([view.hand, choices.cards, choices.moves]);
  const stays = picked.length > 0 && offer(news) === offer(seen);
  [seen, ask] = [news, askChoices];
  if (!stays) [picked, choices] = [[], news.choices];
  else choices = await ask({ picked }).catch(() => choices);
}

// Answer a click on a zone, on one of its cards, or else on its caption or its free place if
// `isAimed`. Gives the text of a move if the click makes one.
export async function click(zoneId, card, isAimed) {
  const zone = seen.zones.find(({ id }) => id === zoneId);
  if (!zone) return;
  if (zone.kind === "build") return toggle(zone.cards);
  if (isPlayable(card)) return toggle([card]);
  // A card on the table is there to be picked, so a click on it or just beside it lays none down.
  if (zone.kind === "table" && (card || !isAimed)) return card && toggle([card]);
  if (choices.zones.includes(zone.id)) return clickZone(zone, card);
  if (zone.kind === "hand") return zone.cards.includes(card) && toggle([card]);
  if (zone.kind === "table" && !seen.targets.includes(zone.id)) return;
  const isWinnings = zone.owner !== null && ["pile", "trick"].includes(zone.kind);
  return isWinnings ? showPile(zone) : clickZone(zone, card);
}

// A card that is dragged takes the place of any others of the hand, unless it is one of them.
export async function lift(card) {
  if (picked.includes(card)) return;
  const wanted = [...picked.filter((card) => !isInHand(card)), card];
  [picked, choices, wasRefused] = [wanted, await ask({ picked: wanted }), false];
  showChoices();
}

// Letting go over something is a click on it. The bare felt and a trick stand for the table.
export async function drop(zoneId, card) {
  const zone = seen.zones.find(({ id }) => id === zoneId);
  const table = seen.zones.find(({ id, kind }) => kind === "table" && seen.targets.includes(id));
  const isTrick = zone?.kind === "table" && (zone.id === "trick" || zone.owner !== null);
  if (table && (!zone || isTrick)) return clickZone(table);
  if (!picked.includes(card)) return click(zoneId, card, true);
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
  if (adding && isHopeless(wanted, answer)) {
    for (const card of cards) shake($(`[data-card="${card}"]`));
    return showChoices(answer.why);
  }
  [picked, choices, wasRefused] = [wanted, wanted.length ? answer : seen.choices, false];
  showChoices();
}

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
  if (answer.version !== seen.version && answer.moves.length !== 1) {
    throw new Refusal(409, { message: t("The table changed just then, so your move was not made.") });
  }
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
    button.classList.toggle("sealed", Boolean(seen.sealed?.cards.includes(card)));
    button.title = seen.drawn.includes(card) ? t("New in your hand") : "";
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
  if (seen.over) buttons.push(make("button", { id: "again" }, t("Play again")));
  $("#moves").replaceChildren(...buttons);
  $("#hint").textContent = why ?? hint();
  $("#hint").classList.toggle("why", Boolean(why));
  fit();
}

function hint() {
  if (seen.sealed) return t("Your choice is secret until all have chosen: {words}", seen.sealed);
  if (isDeadEnd(choices)) return "";
  const isRace = seen.view.to_move !== seen.view.seat && !seen.choosing.length;
  if (isRace) return t("Be quick, if you want it.");
  if (!picked.length) return choices.cards.length ? t("Your turn. Pick a card.") : t("Your turn.");
  if (!choices.cards.length) return "";
  return choices.moves.length
    ? t("Choose a move, or pick more cards.")
    : [t("That is not a move yet."), choices.why].filter(Boolean).join("\n");
}
