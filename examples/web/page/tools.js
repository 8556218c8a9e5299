export const $ = (selector) => document.querySelector(selector);

// Children are appended as nodes or as text, never as markup, so a name can't become HTML.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export async function api(path, { token, body } = {}) {
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body && JSON.stringify(body),
  });
  const data = await response.json();
  if (!response.ok) throw new Error(data.message);
  return data;
}

// An event handler that shows what goes wrong.
export const guarded = (action) => async (event) => {
  event?.preventDefault();
  try {
    await action();
    $("#error").textContent = "";
  } catch (error) {
    $("#error").textContent = error.message;
  }
};
