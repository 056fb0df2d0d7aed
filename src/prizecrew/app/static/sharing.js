// Share links. All that one carries is in its fragment, which a browser sends to no host.

import { act, dialog, go, h, post, toast } from "./app.js";
import { saveBlob } from "./files.js";
import { place } from "./place.js";
import { handOver } from "./starting.js";
import { field } from "./tools.js";

const ELSEWHERE = "In another Prize Crew, paste it into “Open a link” on the home page.";
const QUESTION = "A question for the lab. It opens in the form, where you can read it before you run it.";

async function share(offer) {
  const { link, qr } = await post("/api/share", { home: place.home, ...offer }, { key: null });
  const box = h("input", { readonly: true, value: link, "aria-label": "Link", onfocus: () => box.select() });
  const copy = () =>
    navigator.clipboard.writeText(link).then(
      () => toast("Copied."),
      () => box.focus(),
    );
  const send = () => navigator.share({ url: link }).catch(() => {});
  const button = (label, onclick) => h("button", { type: "button", onclick }, label);
  dialog("Share", [
    h("p", { class: "muted" }, `The link itself holds it all, and nothing is uploaded. ${ELSEWHERE}`),
    qr
      ? h("img", { class: "qr dense", src: qr, alt: "QR code of the link" })
      : h("p", null, "It is too large for a QR code."),
    box,
    h("div", { class: "row" }, navigator.clipboard && button("Copy", copy), navigator.share && button("Send", send)),
  ]);
}

/** `offer()` gives {saved: id}, {rules} or {asked}. */
export const shareButton = (offer, label = "Share", look = "") =>
  h("button", { type: "button", class: look, onclick: () => act(async () => share(await offer())) }, label);

/** Nothing of it is kept until its reader agrees. */
export async function openLink(link) {
  const { items, question, rules, rules_in_words } = await post("/api/share/reading", { link }, { key: null });
  const about = [
    question && h("p", null, QUESTION),
    items.map(({ kind, title, summary }) =>
      h(
        "p",
        null,
        h("span", { class: "tag" }, kind),
        " ",
        h("strong", null, title),
        h("span", { class: "muted" }, ` ${summary}`),
      ),
    ),
    Boolean(rules_in_words) && h("p", null, rules_in_words),
    Boolean(rules?.house) && h("pre", { class: "mono shared-rules", tabindex: 0 }, rules.house),
  ];
  const uses = [
    ["Use in a battle", "/battle", "primary"],
    ["At a real table", "/companion"],
    ["In the lab", "/lab"],
    ...(rules?.house ? [["Save the file", "save"]] : []),
  ];
  const buttons = question || items.length ? [[question ? "Open in the lab" : "Keep it", "keep", "primary"]] : uses;
  const chosen = await dialog("Shared with you", about, [...buttons, ["No thanks", "", "quiet"]]);
  if (chosen === "save") saveBlob(new Blob([rules.house]), "house-rules.toml");
  else if (chosen === "keep") {
    await act(async () => {
      const { url, asked } = await post("/api/share/keep", { link });
      await (asked ? handOver("/lab", asked) : go(url));
    });
  } else if (chosen) await handOver(chosen, { rules });
}

export async function askForLink() {
  const box = h("textarea", { rows: 3, spellcheck: "false", autocapitalize: "off" });
  const buttons = [
    ["Open", "open", "primary"],
    ["Cancel", ""],
  ];
  return (await dialog("Open a link", field("Paste a link that Prize Crew shared", box), buttons)) && box.value;
}
