// Cards that move. The table is always drawn afresh, and then each card is shown on its way there.
import { picture } from "./cards.js";
import { $, $$, make } from "./tools.js";

// In milliseconds: one card's trip, from the first of many setting off to the last, and a shout.
const [FLIGHT, SPREAD, SHOUT] = [380, 320, 1500];
const EASING = "cubic-bezier(0.3, 0, 0.2, 1)";

const still = () => document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
const place = (card) => card.querySelector(".face").getBoundingClientRect();
const cardsIn = (zone) => $$(`[data-zone="${CSS.escape(zone)}"] .card`);
const topOf = (zone) => cardsIn(zone).at(-1);
const isBack = (card) => card.querySelector(".back");

// Redraw the table, and show the cards of the `moved` events flying from zone to zone.
export async function glide(moved, redraw) {
  const cards = new Map($$("[data-card]").map((card) => [card.dataset.card, place(card)]));
  const zones = $$("[data-zone]").map((zone) => zone.dataset.zone);
  const tops = new Map(zones.map((zone) => [zone, place(topOf(zone))]));
  redraw();
  if (still()) return;

  const trips = moved.flatMap((event) => {
    if (event.source === event.target) return []; // They were turned over where they lie.
    const backs = cardsIn(event.target).filter(isBack);
    return Array.from({ length: topOf(event.target) ? event.count : 0 }, (_, n) => {
      const card = event.cards[n];
      const own = $(`[data-card="${card}"]`) ?? backs.at(n - event.count);
      const from = cards.get(card) ?? tops.get(event.source) ?? deck();
      return { card, own, from, to: place(own ?? topOf(event.target)) };
    });
  });
  // The cards that stay in their zones slide aside.
  for (const card of $$("[data-card], .stock .card")) {
    const from = cards.get(card.dataset.card) ?? tops.get(card.closest(".stock")?.dataset.zone);
    if (!from || trips.some(({ own }) => own === card)) continue;
    const to = place(card.dataset.card ? card : card.parentNode.lastChild);
    card.animate(journey(from, to), { duration: FLIGHT, easing: EASING });
  }
  await Promise.all(trips.map((trip, n) => fly(trip, n * Math.min(60, SPREAD / trips.length))));
}

// A copy makes the trip, above everything else, while the card itself waits unseen.
async function fly({ card, own, from, to }, delay) {
  const style = `left: ${to.left}px; top: ${to.top}px; --card: ${to.width}px`;
  const copy = make("div", { className: "flying", style }, picture(card));
  document.body.append(copy);
  own?.animate({ opacity: [0, 0] }, FLIGHT + delay);
  await copy.animate(journey(from, to), { duration: FLIGHT, delay, easing: EASING, fill: "both" })
    .finished;
  copy.remove();
}

function journey(from, to) {
  const start = `translate(${from.left - to.left}px, ${from.top - to.top}px) scale(${from.width / to.width})`;
  return { transform: [start, "none"], transformOrigin: ["0 0", "0 0"] };
}

// New cards are dealt from the middle of the felt.
function deck() {
  const { left, top, width, height } = $("#felt").getBoundingClientRect();
  return { left: left + width / 2 - 25, top: top + height / 2 - 35, width: 50 };
}

export const linger = (time) => new Promise((resume) => setTimeout(resume, still() ? 0 : time));

export function shout(words) {
  $("#shout").textContent = words;
  $("#shout").animate({ opacity: [0, 1, 1, 0], offset: [0, 0.1, 0.8, 1] }, SHOUT);
}

export function shake(element) {
  if (!still()) element?.animate({ rotate: ["0deg", "-4deg", "4deg", "-2deg", "0deg"] }, 300);
}
