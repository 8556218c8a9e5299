export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

// Children are appended as nodes or as text, never as markup, so a name can't become HTML.
export function make(tag, { dataset, ...properties } = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.dataset, dataset);
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export function showScreen(id) {
  for (const screen of $$("#lobby, #door, #gone, #table")) screen.hidden = screen.id !== id;
  $("nav").hidden = id !== "table";
}
