// Pictures of cards, drawn in a box of 60 by 84. Like cards of two packs look the same.
import { make } from "./tools.js";

// The pips are drawn, as a font's own signs vary and may turn into emoji.
const STEM = "M0 1Q0 7 -4 10H4Q0 7 0 1Z";
const LEAF = "a4.7 4.7 0 1 0 .01 0Z";
const PIPS = {
  C: `M0 -10${LEAF}M-5 -2.6${LEAF}M5 -2.6${LEAF}M0 -3L-3 2H3Z${STEM}`,
  D: "M0 -10Q3 -4 8 0Q3 4 0 10Q-3 4 -8 0Q-3 -4 0 -10Z",
  H: "M0 10C-3 5 -9.5 1 -9.5 -4C-9.5 -10 -1.5 -11 0 -4.5C1.5 -11 9.5 -10 9.5 -4C9.5 1 3 5 0 10Z",
  S: `M0 -10C-3 -5 -9 -2 -9 2.5C-9 7.5 -2 8 0 3C2 8 9 7.5 9 2.5C9 -2 3 -5 0 -10Z${STEM}`,
};
const EMBLEMS = {
  J: "M-8 -8Q-3 -7 0 -10Q3 -7 8 -8V-1Q8 5 0 9Q-8 5 -8 -1Z",
  Q: "M-9 7L-12 -4Q-6 3 -5 -6Q-1 1 0 -9Q1 1 5 -6Q6 3 12 -4L9 7Z",
  K: "M-10 7L-12 -5L-5 0L-1 -5V-7H-3V-9H-1V-11H1V-9H3V-7H1V-5L5 0L12 -5L10 7Z",
};
const STAR = "M0 -10L2.6 -3.4L9.5 -3L4.2 1.4L6 8L0 4.4L-6 8L-4.2 1.4L-9.5 -3L-2.6 -3.4Z";
const CAP = "M-8 9Q-8 -1 -14 2Q-12 -8 -4 -1Q-4 -9 0 -13Q4 -9 4 -1Q12 -8 14 2Q8 -1 8 9Z";
const BELL = "a2.2 2.2 0 1 0 .01 0Z";
const TRIM = `M-14 1${BELL}M0 -17${BELL}M14 1${BELL}M-9 9H9V13H-9Z`;

export const indexOf = (card) => card[0].replace("T", "10");

const isJoker = (card) => card.startsWith("JK");

export function picture(card) {
  if (!card) return make("span", { className: "face back" });
  const ink = isJoker(card) ? "joker" : "DH".includes(card[1]) ? "red" : "black";
  const drawing = svg("svg", { viewBox: "0 0 60 84" }, ...(isJoker(card) ? joker() : face(card)));
  return make("span", { className: `face ${ink}` }, drawing);
}

// Where no card lies. The place for trumps shows their suit.
export function emptyPlace(suit) {
  if (!(suit in PIPS)) return make("span", { className: "face none" });
  const drawing = svg("svg", { viewBox: "0 0 60 84" }, shape(PIPS[suit], 30, 42, 2));
  return make("span", { className: `face none ${"DH".includes(suit) ? "red" : ""}` }, drawing);
}

function face(card) {
  const [rank, suit] = card;
  const index = indexOf(card);
  const squeezed = index.length > 1 && { textLength: 19, lengthAdjust: "spacingAndGlyphs" };
  const corner = [
    svg("text", { x: 12, y: 20, ...squeezed }, index),
    shape(PIPS[suit], 12, 32, 0.7),
  ];
  if (rank in EMBLEMS) {
    return [...corner, shape(EMBLEMS[rank], 41, 39, 1.1, "gold"), shape(PIPS[suit], 41, 65, 1.3)];
  }
  return [...corner, shape(PIPS[suit], 41, 62, 1.5)];
}

const joker = () => [
  shape(STAR, 12, 14, 0.9),
  shape(CAP, 38, 55, 1.15),
  shape(TRIM, 38, 55, 1.15, "gold"),
];

const shape = (d, x, y, scale, className = "") =>
  svg("path", { d, class: className, transform: `translate(${x} ${y}) scale(${scale})` });

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
