// The address names the table, and is safe to share. A seat's token stays in the browser: in
// sessionStorage for this tab, and in localStorage, beside the others', in case the tab is closed.
import { api } from "./api.js";
import { showFault } from "./faults.js";
import { showTable } from "./table.js";

export const seatOfThisTab = (table) => sessionStorage.getItem(`seat ${table}`);

export const savedTokens = (table) => JSON.parse(localStorage.getItem(`seats ${table}`)) ?? [];

export function enter(table, token) {
  sessionStorage.setItem(`seat ${table}`, token);
  history.replaceState(null, "", `?table=${table}`);
  showTable(table, token);
}

// The page makes the token, and saves it before it asks, so a lost reply can't lose the seat.
const ownToken = crypto.getRandomValues(new BigUint64Array(3)).join("");

const NAME_IS_TAKEN = 409;

export async function sitDown(table, nameInput) {
  const tokens = new Set([...savedTokens(table), ownToken]);
  localStorage.setItem(`seats ${table}`, JSON.stringify([...tokens]));
  try {
    await api(`tables/${table}/seats`, { body: { name: nameInput.value, token: ownToken } });
    enter(table, ownToken);
  } catch (error) {
    if (error.status !== NAME_IS_TAKEN) throw error;
    showFault(nameInput, error.message);
  }
}
