// A phone shows no scroll bars, so each part with more below its edge is marked, for the styles.
import { $$ } from "./tools.js";

export function markScrolling() {
  for (const part of $$("dialog, #felt, #others, #mine, #moves, aside")) {
    const hidden = part.scrollHeight - part.clientHeight;
    part.classList.toggle("scrolls", hidden > 4);
    part.classList.toggle("more", hidden - part.scrollTop > 4);
  }
}

for (const button of $$("dialog .onward")) {
  const dialog = button.closest("dialog");
  button.onclick = () => dialog.scrollBy(0, dialog.clientHeight * 0.7);
}
addEventListener("scroll", markScrolling, { capture: true });
addEventListener("resize", markScrolling);
