// Lays out the seats and the zones: the others above, the middle, and your own hand in the dock.
import { markScrolling } from "./scrolling.js";
import { $, make } from "./tools.js";
import { listed, t } from "./words.js";
import { drawZone } from "./zones.js";

const IN_THE_MIDDLE = ["table", "build"];
const SIDE_COLORS = ["#7cc4ff", "#ff9d7a", "#d9a8ff", "#b6f07c", "#fff"];

// `scene` is one moment of the match, and `seating` says who sits where and with whom.
export function drawBoard(scene, seating) {
  const { view, status } = scene;
  const { names } = seating;
  const zones = scene.zones.map((zone) => winnerOnTop(zone, seating.played_by[view.round] ?? {}));
  const middle = zones.filter((zone) => zone.owner === null || IN_THE_MIDDLE.includes(zone.kind));
  const owned = (seat) => zones.filter((zone) => zone.owner === seat && !middle.includes(zone));
  const toMove = scene.choosing.length ? scene.choosing : [view.to_move];
  const active = (seat) =>
    !names.includes(null) && (scene.over ? view.winners : toMove).includes(seat);
  const panel = (seat) =>
    make(
      "section",
      { className: `seat ${active(seat) ? "active" : ""} ${absence(view, seat) ? "out" : ""}` },
      plate(seat, scene, seating),
      make("div", { className: "row" }, ...owned(seat).map((zone) => drawZone(zone))),
    );
  const inTheMiddle = (zone) => {
    const hasPlace = zone.kind === "table" && seating.targets.includes(zone.id);
    return drawZone(zone, { whose: names[zone.owner], hasPlace });
  };
  const others = names.map((_, n) => (view.seat + n) % names.length).slice(1);
  const hands = owned(view.seat).filter((zone) => zone.kind === "hand");
  const near = owned(view.seat).filter((zone) => zone.kind !== "hand");

  $("#others").replaceChildren(...others.map(panel));
  $("#middle").replaceChildren(...middle.map(inTheMiddle));
  $("#near").replaceChildren(...near.map((zone) => drawZone(zone)));
  $("#mine").replaceChildren(...hands.map((hand) => drawZone(hand)));
  $("#mine figcaption")?.prepend(plate(view.seat, scene, seating));
  $("#dock").classList.toggle("active", active(view.seat));
  $("#dock").classList.toggle("out", Boolean(absence(view, view.seat)));
  $("#status").textContent = status;
  fit();
  $("#others .active")?.scrollIntoView({ block: "nearest" });
}

// In a taken trick, the card that its taker played lies on top.
function winnerOnTop(zone, playedBy) {
  const winner = zone.cards.findLast((card) => playedBy[card] === zone.owner);
  if (!winner || !["trick", "pile"].includes(zone.kind)) return zone;
  return { ...zone, cards: [...zone.cards.filter((card) => card !== winner), winner] };
}

function absence(view, seat) {
  if (view.seats_out_for_good?.includes(seat)) return t("out of the match");
  if (view.seats_out_of_round?.includes(seat)) return t("out of the round");
}

const hasChosen = ({ sealed_choices = [] }, seat) =>
  sealed_choices.some((choice) => choice.seat === seat && choice.is_made);

function plate(seat, { view, zones }, { names, sides, levels }) {
  const { scores, dealer } = view;
  const name = (seat) => names[seat] ?? t("A free seat");
  const side = sides.findIndex((seats) => seats.includes(seat));
  const partners = sides[side].filter((other) => other !== seat).map(name);
  const facts = [
    Math.abs(scores[seat]) === 1
      ? t("{count} point", { count: scores[seat] })
      : t("{count} points", { count: scores[seat] }),
    partners.length && t("with {names}", { names: listed(partners) }),
    dealer === seat && t("dealer"),
    zones.some((zone) => zone.owner === seat && zone.facts.took_last) && t("took last"),
  ];
  const element = make(
    "h2",
    { className: "plate" },
    make("span", {}, name(seat)),
    levels[seat] && make("i", {}, ` ${levels[seat]}`),
    absence(view, seat) && make("mark", {}, absence(view, seat)),
    hasChosen(view, seat) && make("mark", { className: "chosen" }, t("has chosen")),
    make("small", {}, facts.filter(Boolean).join(" · ")),
  );
  if (partners.length) {
    element.dataset.side = side;
    element.style.setProperty("--side", SIDE_COLORS[side % SIDE_COLORS.length]);
  }
  return element;
}

// Shrink what lies on the felt until it fits. If it won't, the others' seats scroll.
export function fit() {
  const fits = (part) => part.scrollHeight <= part.clientHeight + 1;
  for (const zoom of [1, 0.9, 0.8, 0.7, 0.62]) {
    $("#felt").style.setProperty("--zoom", zoom);
    if (fits($("#felt")) && fits($("#others"))) break;
  }
  markScrolling();
}
