// What someone sees who follows a link to a table.
import { api, guarded } from "./api.js";
import { enter, savedTokens, sitDown } from "./seats.js";
import { $, make, showScreen } from "./tools.js";
import { listed, t } from "./words.js";

export async function showDoor(table) {
  const { title, names } = await api(`tables/${table}/seats`);
  const full = !names.includes(null);
  const seated = names.filter(Boolean);
  const company = seated.length
    ? t("{game} with {names}.", { game: title, names: listed(seated) })
    : title;
  $("#company").textContent = full ? `${company} ${t("All the seats are taken.")}` : company;

  const returns = await Promise.all(savedTokens(table).map((token) => wayBack(table, token)));
  $("#return").replaceChildren(...returns.filter(Boolean));
  $("#newcomer").hidden = full;
  $("#door").onsubmit = guarded(() => sitDown(table, $("#door [name=name]")));
  showScreen("door");
}

// A button for the seat that a token holds, if it holds one.
async function wayBack(table, token) {
  const { names, seat } = await api(`tables/${table}/seats`, { token });
  if (seat === null) return;
  const onclick = () => enter(table, token);
  return make("button", { type: "button", onclick }, t("Return as {name}", { name: names[seat] }));
}
