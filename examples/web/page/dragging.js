// A card can be dragged from the hand, with a mouse or a finger.
import { picture } from "./cards.js";
import { $, make } from "./tools.js";

const SLIP = 12; // In pixels. A pointer may move this far before the card follows it.

// `lift(card)` is called when a card reaches the felt, and `drop(element)` with what it is let go
// over. Until it has reached the felt, it is only a click by an unsteady hand.
export function allowDragging({ lift, drop }) {
  let held, copy, isLifted;

  addEventListener("pointerdown", ({ target, button, isPrimary, x, y }) => {
    if (!isPrimary) return;
    const element = button === 0 && target.closest("#mine .playable");
    held = element && { card: element.dataset.card, width: element.offsetWidth, x, y };
    isLifted = false;
  });

  addEventListener("pointermove", ({ isPrimary, x, y }) => {
    if (!held || !isPrimary) return;
    if (!copy && Math.hypot(x - held.x, y - held.y) > SLIP) {
      const style = `--card: ${held.width}px`;
      copy = make("div", { className: "flying dragged", style }, picture(held.card));
      document.body.append(copy);
    }
    if (!copy) return;
    Object.assign(copy.style, { left: `${x}px`, top: `${y}px` });
    if (!isLifted && onFeltAt(x, y)) {
      isLifted = true;
      lift(held.card);
    }
  });

  function letGo({ type, isPrimary, x, y }) {
    if (!isPrimary) return;
    const below = held && isLifted && type === "pointerup" && onFeltAt(x, y);
    if (below) drop(below);
    copy?.remove();
    held = copy = null;
  }
  addEventListener("pointerup", letGo);
  addEventListener("pointercancel", letGo);

  // A browser ends a drag with a click, which would put the card back.
  const swallow = (event) => isLifted && event.detail > 0 && event.stopPropagation();
  addEventListener("click", swallow, { capture: true });
}

function onFeltAt(x, y) {
  const element = document.elementFromPoint(x, y);
  return $("#felt").contains(element) ? element : null;
}
