// Outside a text field, a key presses the control whose data-press names it. Keys may be typed ahead of the server.

import { $, Refusal } from "../app.js";

const controlFor = (key) => $(`[data-press="${CSS.escape(key.toLowerCase())}"]:not(:disabled)`);
const isField = (node) => node.matches("input:not([type=range], [type=checkbox]), textarea, select");

function press(control) {
  if (isField(control)) control.focus();
  else control.click();
}

/** Enter is whatever the big button says, so ahead of the screen it only finishes what was typed (data-ahead). */
export function pressAhead(key) {
  const field = document.activeElement;
  if (field.matches("input[data-ahead]")) return typeInto(field, key);
  const control = controlFor(key);
  if (!control) throw new Refusal("nothing was waiting for that key");
  if (key === "Enter" && !control.matches("[data-ahead]")) throw new Refusal("the next question was not yet showing");
  press(control);
}

function typeInto(field, key) {
  if (key === "Enter") return field.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const [from, to] = [field.selectionStart, field.selectionEnd];
  if (key === "Backspace") field.setRangeText("", from === to ? Math.max(0, from - 1) : from, to, "end");
  else if (key.length === 1) field.setRangeText(key, from, to, "end");
  field.dispatchEvent(new Event("input"));
}

export function listenForKeys(game) {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Enter" && event.repeat) return event.preventDefault();
    const modified = event.ctrlKey || event.metaKey;
    const ours = key === "Enter" || (!modified && (key.length === 1 || ["Backspace", "Escape"].includes(key)));
    if (!ours || event.defaultPrevented || event.repeat || event.altKey || $("dialog")) return;
    const locked = target.closest("[inert]") || target.readOnly;
    const typed = isField(target) && (target.form || !["Enter", "Escape"].includes(key));
    const pressed =
      ["Enter", " "].includes(key) &&
      target.matches("button, a, input, select, summary, [role=button]") &&
      !(key === "Enter" && target.matches("input"));
    if ((typed || pressed) && !locked && !modified) return;
    const control = controlFor(key);
    if (!game.inputs.length && !control) return;
    event.preventDefault();
    if (game.inputs.length) game.enter("key", key);
    else press(control);
  });
}
