import { $, api, guarded, make } from "./tools.js";

const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const IN_THE_MIDDLE = ["table", "build"];

const index = (card) => card[0].replace("T", "10");
const pretty = (text) => text.replace(/\b[A2-9TJQK][CDHS]\b/g, (c) => index(c) + SIGNS[c[1]]);

let table, token, seen, choices;
let picked = [];

export function showTable(...access) {
  [table, token] = access;
  $("#invite input").value = location.href;
  $("#score").onclose = () => sessionStorage.setItem(`${table} scored`, seen.view.results.length);
  const poll = async () => {
    try {
      update(await ask(`?since=${seen?.version}`));
    } catch (error) {
      $("#error").textContent = error.message;
    }
    setTimeout(poll, 300);
  };
  poll();
}

const ask = (path, body) => api(`tables/${table}${path}`, { token, body });

function update(news) {
  // A slow answer to an earlier question may arrive after a newer one.
  if (!news || news.version === seen?.version) return;
  if (parseInt(news.version) < parseInt(seen?.version)) return;
  [seen, choices, picked] = [news, news.choices, []];
  $("#error").textContent = "";
  draw();
}

async function toggle(card) {
  const asked = picked.includes(card) ? picked.filter((c) => c !== card) : [...picked, card];
  picked = asked;
  const answer = await ask(`/choices?picked=${asked}`);
  if (picked !== asked) return;
  choices = answer;
  draw();
  $(`[data-card="${card}"]`)?.focus();
}

function draw() {
  const { view, zones, names, log } = seen;
  const inMiddle = (zone) => zone.owner === null || IN_THE_MIDDLE.includes(zone.kind);
  const seats = names.map((_, n) => seat(n, zones.filter((z) => z.owner === n && !inMiddle(z))));
  $("#table").hidden = false;
  $("#table").dataset.version = seen.version;
  $("#status").textContent = `${seen.game}, round ${view.round + 1}: ${status()}`;
  $("#invite").hidden = !names.includes(null);
  $("#others").replaceChildren(...seats.slice(view.seat + 1), ...seats.slice(0, view.seat));
  $("#middle").replaceChildren(...zones.filter(inMiddle).map((z) => zone(z, z.owner)));
  $("#mine").replaceChildren(seats[view.seat]);
  $("#moves").replaceChildren(...moves());
  $("#log").replaceChildren(...log.map(entry).reverse());
  if (view.results.length > (sessionStorage.getItem(`${table} scored`) ?? 0)) showScore();
}

function status() {
  const { view, names } = seen;
  if (names.includes(null)) return "waiting for players";
  if (view.winners.length) return `won by ${view.winners.map((n) => names[n]).join(" and ")}`;
  return `${view.to_move === view.seat ? "your turn" : names[view.to_move]} to ${view.phase}`;
}

function seat(number, zones) {
  const { view, names } = seen;
  const active = view.winners.length ? view.winners.includes(number) : view.to_move === number;
  const standing = `score ${view.scores[number]}${view.dealer === number ? ", dealer" : ""}`;
  return make(
    "section",
    { className: active ? "seat active" : "seat" },
    make("h2", {}, names[number] ?? "A free seat", " ", make("small", {}, standing)),
    make("div", { className: "row" }, ...zones.map((z) => zone(z, null))),
  );
}

function zone({ kind, cards, count, label }, owner) {
  const backs = cards.length ? 0 : Math.min(count, kind === "hand" ? count : 1);
  const shown = [...cards.map(card), ...Array.from({ length: backs }, back)];
  const counted = kind === "stock" || kind === "pile" || backs ? ` (${count})` : "";
  const whose = owner === null ? "" : ` (${seen.names[owner]})`;
  return make(
    "figure",
    { className: `zone ${kind}` },
    make("div", {}, ...(shown.length ? shown : [make("span", { className: "card none" })])),
    make("figcaption", {}, label + counted + whose),
  );
}

const back = () => make("span", { className: "card back" });

function card(text) {
  const button = make(
    "button",
    {
      className: `card ${SUITS[text[1]]}`,
      disabled: !picked.includes(text) && !choices.cards.includes(text),
      ariaLabel: `${RANKS[text[0]] ?? text[0]} of ${SUITS[text[1]]}`,
      ariaPressed: picked.includes(text),
      onclick: guarded(() => toggle(text)),
    },
    index(text),
    make("br"),
    SIGNS[text[1]],
  );
  button.dataset.card = text;
  return button;
}

function moves() {
  const buttons = choices.moves.map((move) => {
    const onclick = guarded(async () => update(await ask("/moves", { move })));
    return make("button", { onclick }, pretty(move));
  });
  if (!choices.cards.length) return buttons;
  return [...buttons, make("p", {}, picked.length ? "Pick more cards." : "Pick a card.")];
}

function entry({ mover, move, events }) {
  const said = events.filter((event) => event.text).map(({ seat, text }) => {
    return make("em", {}, seat === null ? text : `${seen.names[seat]}: ${text}`);
  });
  return make("li", {}, `${seen.names[mover]}: ${pretty(move ?? "a hidden move")}`, ...said);
}

function showScore() {
  const { view, names } = seen;
  const { items, points } = view.results.at(-1);
  const row = (tag, ...cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  const rows = [...new Set(items.map((item) => item.code))].map((code) => {
    const earned = (seat) => items.filter((item) => item.code === code && item.seat === seat);
    const cells = names.map((_, seat) => earned(seat).reduce((sum, i) => sum + i.points, 0) || "");
    return row("td", code.replaceAll("_", " "), ...cells);
  });
  $("#score div").replaceChildren(
    make("h1", {}, `Round ${view.results.length}${view.winners.length ? `: ${status()}` : ""}`),
    make(
      "table",
      {},
      row("th", "", ...names),
      ...rows,
      row("th", "This round", ...points),
      row("th", "Total", ...view.scores),
    ),
  );
  if (!$("#score").open) $("#score").showModal();
}
