// A tap meant for one control must not land on whatever has just taken its place. That place is covered for a moment.
// A [data-once] button is not meant twice running. The buttons of a [data-keypad] are, for as long as it is there.

import { h } from "../app.js";

const DOUBLE_TAP_MS = 450;
const NOTICING_MS = 300;
// Someone who is tapping in a row of dice is not looking at the screen.
const RHYTHM_MS = 900;

let last = null;

function cover({ left, top, width, height }, milliseconds) {
  const style = `position:fixed;z-index:10;left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  const shield = document.body.appendChild(h("div", { class: "shield", style }));
  setTimeout(() => shield.remove(), milliseconds);
}

addEventListener(
  "click",
  (event) => {
    if (!event.isTrusted || event.target.matches(".shield")) return;
    // The system's own double click may be slower than ours.
    if (event.detail === 2 && last?.once) return event.stopPropagation();
    const control = event.detail > 0 && event.target.closest("[data-once], [data-keypad]");
    // Whoever has tapped something else since means the next tap.
    for (const shield of document.querySelectorAll(".shield")) shield.remove();
    last = control && { control, box: control.getBoundingClientRect(), once: control.matches("[data-once]") };
    if (last?.once) cover(last.box, DOUBLE_TAP_MS);
  },
  true,
);

addEventListener("keydown", () => (last = null), true);

const buttons = () => new Map([...document.querySelectorAll("[data-once]")].map((node) => [node, node.textContent]));

/** A new view from the server is about to be drawn. One that is `unasked` may come under any finger. */
export function guardTaps(unasked) {
  const before = unasked ? buttons() : null;
  requestAnimationFrame(() => {
    if (last?.box && (last.once || !last.control.isConnected)) {
      cover(last.box, last.once ? NOTICING_MS : RHYTHM_MS);
      last.box = null;
    }
    for (const [node, words] of before ? buttons() : []) {
      if (before.get(node) !== words) cover(node.getBoundingClientRect(), NOTICING_MS);
    }
  });
}
