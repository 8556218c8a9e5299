// What is read rather than played: the score sheet, the rules in force, the log and a pile.
import { picture } from "./cards.js";
import { markScrolling } from "./scrolling.js";
import { $, make } from "./tools.js";
import { cardName, inked, t } from "./words.js";

// Show a round's sheet. Gives, once it is closed, whether "Play again" was chosen.
export function showScore(sheets, round, isOver) {
  const dialog = $("#score");
  const draw = (round) => {
    const tab = (_, n) =>
      make("button", { type: "button", ariaPressed: n === round, onclick: () => turnTo(n) }, n + 1);
    const tabs = sheets.length > 1 && make("div", { id: "rounds" }, t("Round"), ...sheets.map(tab));
    const parts = sheets[round]
      ? sheet(sheets[round])
      : [make("p", {}, t("No round has been scored yet."))];
    $("#score div").replaceChildren(...parts, tabs || "");
  };
  const turnTo = (round) => {
    draw(round);
    $("#rounds [aria-pressed=true]").focus();
    markScrolling();
  };
  draw(round);
  $("#score [value=again]").hidden = !isOver;
  dialog.returnValue = "";
  dialog.showModal();
  $("#score [value=close]").focus();
  dialog.scrollTop = 0;
  markScrolling();
  return new Promise((done) => (dialog.onclose = () => done(dialog.returnValue === "again")));
}

function sheet({ round, match, low_wins, sides }) {
  const item = ({ words, points, cards }) =>
    make(
      "li",
      {},
      make("span", {}, words, " ", cards && make("small", {}, ...inked(cards))),
      make("b", {}, points),
    );
  const row = ({ name, own, won, out, items, points, total }) =>
    make(
      "tr",
      { className: `${own ? "own" : ""} ${won ? "won" : ""}` },
      make(
        "th",
        { scope: "row" },
        name,
        own && make("mark", {}, t("you")),
        out && make("small", {}, t("out of the match")),
      ),
      make("td", {}, make("ul", {}, ...items.map(item))),
      make("td", {}, points),
      make("th", {}, total),
    );
  const unit = low_wins ? t("Penalty points") : t("Points");
  const head = make(
    "tr",
    {},
    ...["", unit, t("This round"), t("Total")].map((words) => make("th", { scope: "col" }, words)),
  );
  return [
    make("h1", {}, match ?? round),
    make(
      "p",
      {},
      match && `${round}. `,
      low_wins && t("These are penalty points, so the lowest total is best."),
    ),
    make("table", {}, head, ...sides.map(row)),
  ];
}

export function showRules({ title, rules: { preset, unusual, usual } }) {
  const rule = (className) => (line) => {
    const [label, value] = line.split(/(?<=:) (.*)/);
    return make("li", { className }, label, " ", make("b", {}, value));
  };
  const rules = make("ol", {}, ...unusual.map(rule("changed")), ...usual.map(rule("")));
  showNote(t("The rules in force"), make("p", {}, title, preset && ` (${preset})`), rules);
}

export const logEntries = ({ log }) =>
  log
    .map(({ words, said }) =>
      make("li", {}, ...inked(words), ...said.map((text) => make("em", {}, text))),
    )
    .reverse();

export const showLog = (seen) => showNote(t("Last moves"), make("ol", {}, ...logEntries(seen)));

export function showPile({ caption, cards }) {
  const face = (card) => Object.assign(picture(card), { role: "img", ariaLabel: cardName(card) });
  if (cards.length) showNote(caption, make("div", { className: "spread" }, ...cards.map(face)));
}

function showNote(title, ...content) {
  $("#note div").replaceChildren(make("h1", {}, title), ...content);
  $("#note").showModal();
  $("#note [value=close]").focus();
  $("#note").scrollTop = 0;
  markScrolling();
}
