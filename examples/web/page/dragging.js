// A card can be dragged from the hand, with a mouse or a finger.
import { picture } from "./cards.js";
import { $, make } from "./tools.js";

const SLIP = 12; // In pixels. A pointer that moves less than this makes a click.

// `lift(card)` is called when a card sets off, and `drop(element)` with what it is let go over.
export function allowDragging({ lift, drop }) {
  let held, copy, wasDragged;

  addEventListener("pointerdown", ({ target, button, isPrimary, x, y }) => {
    if (!isPrimary) return;
    const element = button === 0 && target.closest("#mine .playable");
    held = element && { card: element.dataset.card, width: element.offsetWidth, x, y };
    wasDragged = false;
  });

  addEventListener("pointermove", ({ isPrimary, x, y }) => {
    if (!held || !isPrimary) return;
    if (!copy && Math.hypot(x - held.x, y - held.y) > SLIP) {
      const style = `--card: ${held.width}px`;
      copy = make("div", { className: "flying dragged", style }, picture(held.card));
      document.body.append(copy);
      wasDragged = true;
      lift(held.card);
    }
    if (copy) Object.assign(copy.style, { left: `${x}px`, top: `${y}px` });
  });

  function letGo({ type, isPrimary, x, y }) {
    if (!isPrimary) return;
    const below = copy && type === "pointerup" && document.elementFromPoint(x, y);
    if (below && $("#felt").contains(below)) drop(below);
    copy?.remove();
    held = copy = null;
  }
  addEventListener("pointerup", letGo);
  addEventListener("pointercancel", letGo);

  // A browser ends a drag with a click, which would put the card back.
  const swallow = (event) => wasDragged && event.detail > 0 && event.stopPropagation();
  addEventListener("click", swallow, { capture: true });
}
