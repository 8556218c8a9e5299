// The page's own words are looked up by their English. The server says all that concerns a game.
import { $$, make } from "./tools.js";

let words = { page: {}, cards: {} };
const english = new Map($$("[data-t]").map((e) => [e, e.dataset.t || e.textContent]));

export const t = (template, values = {}) =>
  (words.page[template] ?? template).replace(/{(\w+)}/g, (_, name) => values[name]);

export const cardName = (card) => words.cards[card];

export const pack = () => Object.keys(words.cards).filter((card) => card.length === 2);

// Text as nodes, with the red suits in red.
export const inked = (text) =>
  text
    .split(/([♦♥])/)
    .map((part, n) => (n % 2 ? make("span", { className: "red-suit" }, part) : part));

export const listed = (names) => new Intl.ListFormat(document.documentElement.lang).format(names);

export function useWords(newWords) {
  words = newWords;
  document.documentElement.lang = words.language;
  for (const [element, text] of english) {
    element[element.dataset.t ? "ariaLabel" : "textContent"] = t(text);
  }
}
