// Forms that start something: they keep what is half filled in, and show a refusal beside their button.

import { $, act, capital, dialog, fill, go, h, whyRefused } from "./app.js";
import { inTab, place } from "./place.js";

// A page that Back brings out of the browser's memory would show designs and prices as they were.
addEventListener("pageshow", ({ persisted }) => persisted && place.reload());

const keyOf = (path, name) => `${path} ${name}`;

/** `fresh`, with whatever this tab last left in it on this page. Changes to it outlast Back and a reload. */
export function kept(name, fresh) {
  const key = keyOf(place.here().pathname, name);
  const draft = { ...fresh, ...inTab.get(key) };
  const save = () => inTab.set(key, draft);
  addEventListener("pagehide", save);
  // A phone may close a hidden tab without another word.
  document.addEventListener("visibilitychange", save);
  return draft;
}

/** Go to a page whose start form has these values. */
export function handOver(path, values) {
  const key = keyOf(path, "start");
  inTab.set(key, { ...inTab.get(key), ...values });
  return go(path);
}

/** A value that a link brought. It is taken out of the address, so that Back and a reload leave the form alone. */
export function linked(name) {
  const address = place.here();
  const value = address.searchParams.get(name);
  address.searchParams.delete(name);
  place.replace(address);
  return value;
}

/** The form's main button calls `send`, and waits while any of the fleet `boxes` has yet to show its reading.
 *  Returns a function that runs any other action of the form's in the same way. */
export function whenSubmitted(form, boxes, send) {
  const button = $("button.primary", form);
  const refusal = h("p", { class: "notice bad refusal", role: "alert" });
  // On a phone the button can be in view while the notices are not.
  const notices = () => form.querySelectorAll(".reading .assumed");
  const pointer = h("button", {
    type: "button",
    class: "small to-notices",
    onclick: () => notices()[0].scrollIntoView({ block: "center" }),
  });
  button.parentNode.prepend(refusal, pointer);

  const present = () => boxes.filter((box) => box.node.isConnected);
  function follow() {
    button.disabled = present().some((box) => box.waiting);
    const { length } = notices();
    const words = `See ${length} ${length === 1 ? "notice" : "notices"} on how it was read`;
    if (pointer.textContent !== words) pointer.textContent = words;
    pointer.hidden = !length;
  }
  new MutationObserver(follow).observe(form, { subtree: true, childList: true, attributeFilter: ["class"] });
  follow();

  const attempt = (action) =>
    act(async () => {
      fill(refusal);
      try {
        await action();
      } catch (error) {
        fill(refusal, capital(whyRefused(error)));
        await Promise.all(present().map((box) => box.refresh()));
        $("[aria-invalid=true]", form)?.scrollIntoView({ block: "center" });
      }
    });
  // The server says what is wrong. The browser would say nothing about a field that is folded away.
  form.noValidate = true;
  // One that came with the page takes nothing until its script has filled it in.
  form.inert = false;
  form.addEventListener("input", () => fill(refusal));
  form.addEventListener("submit", (event) => {
    if (event.submitter && event.submitter !== button) return;
    event.preventDefault();
    attempt(send);
  });
  return attempt;
}

/** A dialog with one fleet box, which stays open until `send` succeeds or it is cancelled. */
export function boxDialog(title, box, label, send) {
  const closed = dialog(title, box.node, [
    [label, "yes", "primary"],
    ["Cancel", ""],
  ]);
  whenSubmitted(box.node.closest("form"), [box], send);
  return closed;
}
