// A seat at a table: it asks the server for news, acts them out, and sends the player's moves.
import { api, report } from "./api.js";
import { drawBoard, fit } from "./board.js";
import { glide, linger, shout } from "./motion.js";
import { click, showChoices, startPicking, tooLate, unpick } from "./picking.js";
import { logEntries, showLog, showRules, showScore } from "./sheets.js";
import { $, showScreen } from "./tools.js";

// In milliseconds: between asking for news, and to see a move's stage or hear an announcement.
const [POLL, GLANCE, ANNOUNCEMENT] = [250, 400, 600];

let ask, seen, scored;

// One thing happens at a time, so an answer never overtakes an earlier one or an animation.
let queue = Promise.resolve();
const inTurn = (task) => (queue = queue.then(task).catch(report));

export function showTable(table, token) {
  const polling = ask;
  ask = (path, options) => api(`tables/${table}${path}`, { token, ...options });
  $("#invite input").value = location.href;
  inTurn(async () => show(await ask("")));
  if (!polling) poll();
}

const exchange = async (path, body) =>
  show(await ask(path, { body, query: { since: seen?.version } }));

async function poll() {
  await inTurn(() => exchange(""));
  if ($("#gone").hidden) setTimeout(poll, POLL);
}

async function show(news) {
  if (!news) return;
  showScreen("table");
  // Someone who comes back is shown the sheet only if the round is still lying there.
  scored ??= news.sheets.length - (news.sheets.length > news.view.round ? 1 : 0);
  $("#title").textContent = news.title;
  $("#invite").hidden = !news.names.includes(null);
  await keepingFocus(async () => {
    $("#moves").replaceChildren();
    $("#hint").textContent = "";
    for (const scene of news.scenes) await actOut(scene, news);
    seen = news;
    startPicking(news, (query) => ask("/choices", { query }));
    redraw();
  });
  $("#log").replaceChildren(...logEntries(news));
  $("#table").dataset.version = news.version;
  await showNewScore(news, news);
}

async function actOut(scene, news) {
  await glide(scene.moved, () => drawBoard(scene, news));
  if (scene.midway) await linger(GLANCE);
  for (const words of scene.said) {
    shout(words);
    await linger(ANNOUNCEMENT);
  }
  // A round's last cards stay in sight until its sheet is closed, though the next are dealt.
  if (scene !== news.scenes.at(-1)) await showNewScore(scene, news);
}

async function showNewScore({ view }, news) {
  const isNew = view.results.length > scored;
  scored = view.results.length;
  if (isNew && (await showScore(news, scored - 1))) playAgain();
}

function redraw() {
  drawBoard(seen, seen);
  showChoices();
}

// Drawing replaces the buttons, so the focus goes to the same one, or else to one that can be used.
async function keepingFocus(draw) {
  const key = CSS.escape(document.activeElement.dataset.key ?? "");
  await draw();
  if (![document.body, $("#status")].includes(document.activeElement)) return;
  const next =
    $(`[data-key="${key}"]:not([tabindex="-1"])`) ??
    $("#mine .playable") ??
    $("#moves button") ??
    $("#status");
  next.focus({ preventScroll: true });
}

const play = (move) => exchange("/moves", { move, at: seen.at });
const playAgain = () => inTurn(() => exchange("/again", {}));

$("#table").onclick = ({ target, detail }) => {
  const { card, move } = target.closest("button")?.dataset ?? {};
  const zone = target.closest("[data-zone]")?.dataset.zone;
  const version = seen?.version;
  // A move is made only on the table that the player saw, and a double click makes only one.
  const playOnce = (move) => {
    if (!move || detail > 1) return;
    if (version !== seen.version) throw tooLate();
    return play(move);
  };
  if (move) inTurn(() => playOnce(move));
  else if (zone) inTurn(() => keepingFocus(async () => playOnce(await click(zone, card))));
  else if (target.id === "unpick") inTurn(() => keepingFocus(unpick));
  else if (target.id === "again") playAgain();
};
$("#table").onkeydown = ({ key }) => {
  if (key === "Escape") inTurn(() => keepingFocus(unpick));
};
$("#invite input").onfocus = ({ target }) => target.select();
$("#show-rules").onclick = () => showRules(seen);
$("#show-log").onclick = () => showLog(seen);
$("#show-score").onclick = async () =>
  (await showScore(seen, seen.sheets.length - 1)) && playAgain();
addEventListener("resize", fit);
