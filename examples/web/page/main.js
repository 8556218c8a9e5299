import { showLobby } from "./lobby.js";
import { showTable } from "./table.js";
import { $, api, guarded } from "./tools.js";

// The address names the table, and is safe to share. The token stays in the browser:
// in sessionStorage for this tab, and in localStorage in case the tab is closed.
function enter(table, token) {
  sessionStorage.setItem(table, token);
  localStorage.setItem(table, token);
  history.replaceState(null, "", `?table=${table}`);
  $("#lobby").hidden = $("#door").hidden = true;
  showTable(table, token);
}

async function sitDown(table, name) {
  enter(table, (await api(`tables/${table}/seats`, { body: { name } })).token);
}

const table = encodeURIComponent(new URLSearchParams(location.search).get("table") ?? "");
if (!table) {
  guarded(() => showLobby(sitDown))();
} else if (sessionStorage.getItem(table)) {
  enter(table, sessionStorage.getItem(table));
} else {
  $("#door").hidden = false;
  $("#door").onsubmit = guarded(() => sitDown(table, $("#door").elements.name.value));
  $("#return").hidden = !localStorage.getItem(table);
  $("#return").onclick = () => enter(table, localStorage.getItem(table));
}
