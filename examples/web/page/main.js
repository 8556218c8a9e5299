import { api, Offline, report } from "./api.js";
import { picture } from "./cards.js";
import { showDoor } from "./door.js";
import { showLobby } from "./lobby.js";
import { seatOfThisTab } from "./seats.js";
import { showTable } from "./table.js";
import { $, $$ } from "./tools.js";
import { useWords } from "./words.js";

// Each screen can be shown again at any time, and keeps what has been chosen in it.
async function show() {
  const words = await api("words");
  useWords(words);
  const languages = Object.entries(words.languages).map(([code, name]) => new Option(name, code));
  $("#language").replaceChildren(...languages);
  $("#language").value = words.language;
  for (const ornament of $$(".ornament")) {
    ornament.replaceChildren(...["7D", "JK1", "AS", "QH", "TC"].map(picture));
  }

  const table = encodeURIComponent(new URLSearchParams(location.search).get("table") ?? "");
  if (!table) await showLobby();
  else if (seatOfThisTab(table)) showTable(table, seatOfThisTab(table));
  else await showDoor(table);
}

function showWhenOnline() {
  show().catch((error) => {
    report(error);
    if (error instanceof Offline) setTimeout(showWhenOnline, 1000);
  });
}

$("#language").onchange = () => {
  document.documentElement.lang = localStorage.language = $("#language").value;
  showWhenOnline();
};

document.documentElement.lang = localStorage.language ?? navigator.language.split("-")[0];
showWhenOnline();
