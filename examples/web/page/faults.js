// What is wrong in a form is said just below the input at fault, until anything there is changed.
import { $$, make } from "./tools.js";

export function showFault(input, message) {
  clearFaults();
  const fault = make("p", { id: "fault", className: "fault", role: "alert" }, message);
  const place = input.closest(".values") ?? input.closest("label");
  place.after(fault);
  input.closest("details")?.setAttribute("open", "");
  input.setAttribute("aria-invalid", true);
  input.setAttribute("aria-describedby", fault.id);
  input.focus({ preventScroll: true });
  fault.scrollIntoView({ block: "center" });
}

export function clearFaults() {
  for (const fault of $$(".fault")) fault.remove();
  for (const input of $$("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
}

addEventListener("input", clearFaults);
