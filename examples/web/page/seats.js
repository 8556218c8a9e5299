// The address names the table, and is safe to share. A seat's token stays in the browser: in
// sessionStorage for this tab, and in localStorage, beside the others', in case the tab is closed.
import { api } from "./api.js";
import { showTable } from "./table.js";

export const seatOfThisTab = (table) => sessionStorage.getItem(`seat ${table}`);

export const savedToken = (table, seat) => localStorage.getItem(`seat ${table} ${seat}`);

export function enter(table, token) {
  sessionStorage.setItem(`seat ${table}`, token);
  history.replaceState(null, "", `?table=${table}`);
  showTable(table, token);
}

export async function sitDown(table, name) {
  const { seat, token } = await api(`tables/${table}/seats`, { body: { name } });
  localStorage.setItem(`seat ${table} ${seat}`, token);
  enter(table, token);
}
