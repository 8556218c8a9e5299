// A form's fields for a game's options, whatever they are.
import { CONTROLS } from "./controls.js";
import { make } from "./tools.js";

export { BadValue } from "./controls.js";

// The fields for some options, and a function that reads their values. Whatever differs from
// `preset` is noted in `changes`, by a path such as "scoring.ace", and is put back from there.
export function optionFields(options, preset, changes, prefix = "") {
  const fields = options.map((o) => field(o, preset?.[o.name], changes, prefix + o.name));
  return {
    elements: fields.map(({ element }) => element),
    read: () => Object.fromEntries(options.map(({ name }, n) => [name, fields[n].read()])),
  };
}

function field(option, value, changes, path) {
  const element = make("div", {
    className: "field",
    dataset: { option: path, label: option.label },
  });
  const help = make("small", {}, option.help);
  const fieldset = (...inside) =>
    make("fieldset", {}, make("legend", {}, option.label), help, ...inside);
  if (option.type === "group") {
    const { elements, read } = optionFields(option.fields, value, changes, `${path}.`);
    element.classList.add("group");
    element.append(fieldset(...elements));
    return { element, read };
  }

  const control = (CONTROLS[option.type] ?? CONTROLS.other)(option, value);
  const { input, draft, restore, read } = control;
  const untouched = JSON.stringify(draft());
  const mark = () => element.classList.toggle("changed", JSON.stringify(draft()) !== untouched);
  if (path in changes) restore(changes[path]);
  mark();
  element.oninput = () => {
    if (mark()) changes[path] = draft();
    else delete changes[path];
  };
  input.name = path;
  const title = make("span", {}, option.label);
  element.append(input.matches("div") ? fieldset(input) : make("label", {}, title, input, help));
  return { element, read };
}
