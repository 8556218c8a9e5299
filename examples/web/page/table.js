// A seat at a table: it asks the server for news, acts them out, and sends the player's moves.
import { api, guarded, report } from "./api.js";
import { drawBoard, fit } from "./board.js";
import { allowDragging } from "./dragging.js";
import { glide, linger, shout } from "./motion.js";
import { click, drop, lift, showChoices, startPicking, unpick } from "./picking.js";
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
  scored ??= news.scored - (news.scored > news.view.round ? 1 : 0);
  $("#title").textContent = news.title;
  $("#invite").hidden = !news.names.includes(null);
  await keepingFocus(async () => {
    $("#moves").replaceChildren();
    $("#hint").textContent = "";
    for (const scene of news.scenes) await actOut(scene, news);
    seen = news;
    await startPicking(news, (query) => ask("/choices", { query }));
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

async function showNewScore(scene, news) {
  if (scene.scored > scored) await showSheet(scene.scored - 1, news);
  scored = scene.scored;
}

async function showSheet(round, { over, version }) {
  const sheets = await ask("/sheets", { query: { since: version } });
  if (await showScore(sheets, round, over)) playAgain();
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

const playAgain = () => inTurn(() => exchange("/again", {}));

// Do what the player asks, which may give a move. The server is told which table they saw.
function act(action) {
  const at = seen?.at;
  inTurn(() =>
    keepingFocus(async () => {
      const move = await action();
      if (!move) return;
      const news = await ask("/moves", { body: { move, at }, query: { since: seen.version } });
      unpick();
      await show(news);
    }),
  );
}

$("#table").onclick = ({ target, detail }) => {
  const { card, move } = target.closest("button")?.dataset ?? {};
  const zone = target.closest("[data-zone]")?.dataset.zone;
  const once = (move) => detail < 2 && move; // A double click makes only one move.
  if (move) act(() => once(move));
  else if (zone) act(async () => once(await click(zone, card, target.closest("button, .card"))));
  else if (target.id === "unpick") act(unpick);
  else if (target.id === "again") playAgain();
};
allowDragging({
  lift: (card) => act(() => lift(card)),
  drop(element) {
    const zone = element.closest("[data-zone]")?.dataset.zone;
    const card = element.closest("[data-card]")?.dataset.card;
    act(() => drop(zone, card));
  },
});
$("#table").onkeydown = ({ key }) => {
  if (key === "Escape") act(unpick);
};
$("#invite input").onfocus = ({ target }) => target.select();
$("#show-rules").onclick = () => showRules(seen);
$("#show-log").onclick = () => showLog(seen);
$("#show-score").onclick = guarded(() => showSheet(seen.scored - 1, seen));
addEventListener("resize", fit);
