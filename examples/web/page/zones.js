// Draws a zone by its kind: its cards, or their backs, and its caption.
import { emptyPlace, picture } from "./cards.js";
import { make } from "./tools.js";
import { cardName } from "./words.js";

const MOST_BACKS = { hand: 13, other: 4 };

// `whose` is the name of the owner, for a zone that lies in the middle. With `hasPlace`, it always
// has a free place to lay a card on.
export function drawZone(zone, { whose, hasPlace } = {}) {
  const { id, kind, owner, cards, shown, count, caption, facts } = zone;
  // Cards that were taken in the open, or turned up, lie face up. A whole stock never does.
  const isRemembered = kind !== "hand" && count > 1 && shown.length === count;
  const faces = cards.length || isRemembered ? cards : shown;
  const backs = Math.min(count - faces.length, MOST_BACKS[kind] ?? MOST_BACKS.other);
  const lying = [...Array.from({ length: backs }, () => blank(picture(null))), ...faces.map(card)];
  if (!count || hasPlace) lying.push(blank(emptyPlace(facts.trumps && facts.suit)));

  const isStack = ["stock", "pile"].includes(kind);
  const counted = isStack ? count > 1 : backs > 0 && count > 4;
  // The caption is a button, so that a zone can be chosen with the keyboard.
  const label = make("button", { dataset: { key: id } }, caption);
  const figure = make(
    "figure",
    { className: `zone ${kind}`, style: `--count: ${count || 1}`, dataset: { zone: id } },
    make("div", { className: "cards", dataset: counted ? { count } : {} }, ...lying),
    make("figcaption", {}, label, whose && make("b", {}, whose)),
  );
  const isWinnings = owner !== null && (kind === "pile" || (kind === "trick" && count > 4));
  figure.classList.toggle("squared", isWinnings);
  return figure;
}

const blank = (face) => make("span", { className: "card down" }, face);

function card(card) {
  const dataset = { card, key: card };
  return make("button", { className: "card", ariaLabel: cardName(card), dataset }, picture(card));
}
