import { $, showScreen } from "./tools.js";
import { t } from "./words.js";

const PATIENCE = 10_000; // In milliseconds.

// The server has said no. `option` names the field of the lobby that is at fault, if one is.
export class Refusal extends Error {
  constructor(status, { message, option }) {
    super(message);
    Object.assign(this, { status, option });
  }
}

export class Offline extends Error {}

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
    throw new Offline(t("There is no connection to the server."));
  }
  $("#error").textContent = "";
  if (!response.ok) throw new Refusal(response.status, data);
  return data;
}

// Show what has gone wrong. The message stays until the server next answers.
export function report(error) {
  if (error.status === 404) showScreen("gone");
  else if (error instanceof Refusal || error instanceof Offline)
    $("#error").textContent = error.message;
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
