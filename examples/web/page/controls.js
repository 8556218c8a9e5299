// An input for each type of option. `draft` gives what is in it, right or wrong, and `restore`
// puts that back. `read` gives the option's value, or throws a BadValue.
import { indexOf } from "./cards.js";
import { make } from "./tools.js";
import { cardName, pack, t } from "./words.js";

export class BadValue extends Error {
  constructor(input, message) {
    super(message);
    this.input = input;
  }
}

const LARGEST = 1_000_000;
const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const CONTROLS = {
  bool: (option, value) =>
    option.optional
      ? menu(option, value, [
          [true, t("yes")],
          [false, t("no")],
        ])
      : simple(make("input", { type: "checkbox", checked: value }), (on) => on, "checked"),
  choice: (option, value) =>
    menu(
      option,
      value,
      option.choices.map((c, n) => [c, option.choice_labels[n]]),
    ),
  card: (option, value) =>
    menu(
      option,
      value,
      pack().map((card) => [card, cardName(card)]),
    ),
  text: (option, value) =>
    simple(make("input", { value }), (text) => text || (option.optional ? null : "")),
  int: wholeNumber,
  values: cardValues,
  other: json,
};

const simple = (input, parse, property = "value") => ({
  input,
  draft: () => input[property],
  restore: (draft) => (input[property] = draft),
  read: () => parse(input[property]),
});

function menu(option, value, entries) {
  if (option.optional) entries.unshift([null, option.type === "card" ? t("none") : t("not set")]);
  if (!entries.some(([entry]) => entry === value)) entries.push([value, value]);
  const choices = entries.map(([entry, text]) => new Option(text, entry, false, entry === value));
  return simple(make("select", {}, ...choices), (index) => entries[index][0], "selectedIndex");
}

// It is a text field, since a number field hides letters from the script.
function wholeNumber(option, value) {
  const { least, optional } = option;
  const inputMode = least < 0 ? "text" : "numeric";
  const input = make("input", { value, inputMode, placeholder: optional ? t("not set") : "" });
  return simple(input, (text) => {
    if (optional && !text.trim()) return null;
    if (/^\s*-?\d+\s*$/.test(text) && +text >= least && +text <= LARGEST) return +text;
    const message = t("Write a whole number from {least} to {most}.", { least, most: LARGEST });
    throw new BadValue(input, message);
  });
}

// A box for each rank and for each card that is an exception, and a menu that adds such a card.
function cardValues(option, value) {
  const names = pack().map((card) => new Option(cardName(card), card));
  const adder = make(
    "select",
    { ariaLabel: t("A single card…") },
    new Option(t("A single card…"), ""),
    ...names,
  );
  const input = make("div", { className: "values" });
  const boxes = () => [...input.querySelectorAll("input")];
  const draft = () => Object.fromEntries(boxes().map((box) => [box.dataset.key, box.value]));

  function restore(texts) {
    const labels = [..."A23456789TJQK", "joker", ...pack()]
      .filter((key) => key in texts)
      .map((key) => {
        const title = key === "joker" ? cardName("JK1") : indexOf(key) + (SIGNS[key[1]] ?? "");
        return make("label", {}, title, make("input", { value: texts[key], dataset: { key } }));
      });
    input.replaceChildren(...labels, adder);
  }

  function numbers(box) {
    const words = box.value.split(/[\s,/]+/).filter(Boolean);
    if (words.every((word) => /^-?\d{1,6}$/.test(word))) return words.map(Number);
    throw new BadValue(box, t("Write whole numbers, such as 5 or 1, 14."));
  }

  adder.oninput = () => {
    const card = adder.value;
    restore({ [card]: draft()[card[0]], ...draft() });
    adder.value = "";
    input.querySelector(`[data-key="${card}"]`).focus();
  };
  const given = Object.entries(value ?? {}).map(([key, worth]) => [key, worth.join(", ")]);
  restore(Object.fromEntries([...[..."A23456789TJQK"].map((rank) => [rank, ""]), ...given]));

  function read() {
    if (option.optional && boxes().every((box) => !box.value.trim())) return null;
    return Object.fromEntries(boxes().map((box) => [box.dataset.key, numbers(box)]));
  }
  return { input, draft, restore, read };
}

function json(option, value) {
  const input = make("textarea", { value: JSON.stringify(value) });
  return simple(input, (text) => {
    try {
      return JSON.parse(text);
    } catch {
      throw new BadValue(input, t("Write the value as JSON."));
    }
  });
}
