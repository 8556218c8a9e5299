import { $, showScreen } from "./tools.js";
import { t } from "./words.js";

const PATIENCE = 10_000; // In milliseconds.

// The server has said no. `path` leads to the field of the lobby that is at fault, if one is.
export class Refusal extends Error {
  constructor(status, { message, path }) {
    super(message);
    Object.assign(this, { status, path });
  }
}

// Something was sent, and nobody knows whether it arrived.
class NoAnswer extends Error {}

export class Offline extends Error {}

// What went wrong with the player's last action stays until their next one. That the server is
// out of reach stays until it answers.
const troubles = { action: "", connection: "" };

function tell(news) {
  const { action, connection } = Object.assign(troubles, news);
  const text = action || connection;
  if ($("#error").textContent !== text) $("#error").textContent = text;
}

addEventListener("click", ({ detail }) => detail < 2 && tell({ action: "" }), { capture: true });

export async function api(path, { token, body, query } = {}) {
  const search = new URLSearchParams({ ...query, language: document.documentElement.lang });
  let response, data;
  try {
    response = await fetch(`api/${path}?${search}`, {
      method: body ? "POST" : "GET",
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE),
    });
    data = await response.json();
  } catch {
    if (body) throw new NoAnswer(t("The server didn't answer. Try again if nothing has happened."));
    throw new Offline(t("There is no connection to the server."));
  }
  tell({ connection: "" });
  if (!response.ok) throw new Refusal(response.status, data);
  return data;
}

export function report(error) {
  if (error.status === 404) showScreen("gone");
  else if (error instanceof Offline) tell({ connection: error.message });
  else if (error instanceof Refusal || error instanceof NoAnswer) tell({ action: error.message });
  else reportError(error);
}

// An event handler that reports its errors, and ignores a second click while it is at work.
export function guarded(action) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    await action().catch(report);
    busy = false;
  };
}
