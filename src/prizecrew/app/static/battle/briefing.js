// The dialogs beside the game: its terms, and the invitation to the other seat.

import { $, act, dialog, download, get, h, post, several, toast } from "../app.js";
import { ruleButton } from "../log.js";
import { rename } from "../naming.js";
import { standings } from "./goals.js";
import { api, game } from "./seat.js";
import { terrainToken } from "./terrain.js";

const KEYS = [
  ["Enter", "accept the decision"],
  ["O", "type an order"],
  ["H", "hint"],
  ["U", "undo"],
  ["[ ]", "previous or next ship"],
  ["F", "fit the map"],
  ["C", "close up on the ship"],
  ["R", "ready, at one screen"],
];

/** Resolves to what a new invitation is asked for with, or to nothing if none is wanted. */
async function terms() {
  const { mode, sides } = game.view;
  if (mode === "screen") {
    const about = h("p", null, "Which fleet does your friend command? Any orders that it has sealed are cleared.");
    const buttons = [...sides.map((name, side) => [name, String(side)]), ["Cancel", "", "quiet"]];
    const side = await dialog("Play on with a friend", about, buttons);
    return side && { side: Number(side) };
  }
  const warning = h(
    "p",
    null,
    "Your friend has taken their seat. A new invitation stops their link working," +
      " and clears any orders that they have sealed.",
  );
  return (
    (await dialog("Invite again?", warning, [
      ["Leave it", ""],
      ["Invite again", "yes", "danger"],
    ])) && {}
  );
}

export async function invite() {
  const url = `${api}/invitation`;
  let invitation = await act(() => get(url));
  if (invitation && !invitation.link) {
    const wanted = await terms();
    invitation = wanted && (await act(() => post(url, { revision: game.view.revision, ...wanted })));
  }
  if (!invitation) return;
  await dialog(
    "Invite your friend",
    [
      h("p", null, "This link gives one person the other seat, and nothing else."),
      invitation.qr
        ? h("img", { class: "qr", src: invitation.qr, alt: "QR code of the invitation" })
        : h(
            "p",
            { class: "notice" },
            "It works only on this computer. For another device, start Prize Crew with ",
            h("code", null, "prizecrew serve --lan"),
            "; this battle will be waiting.",
          ),
      h("input", {
        id: "invitation",
        readonly: true,
        value: invitation.link,
        "aria-label": "Invitation link",
        onfocus: ({ target }) => target.select(),
      }),
    ],
    [["Done", "", "primary"]],
  );
}

export function explain({ name, about, rules }) {
  toast(`${name}, ${about}. ${rules.map(([, words]) => words).join(" ")}`);
}

/** One entry for each sort, whose bodies that drift have a rule of their own. */
function terrainKey(terrain) {
  const entry = (features) =>
    h(
      "div",
      { class: "terrain-key" },
      terrainToken(features[0].sort),
      h(
        "div",
        null,
        h("strong", null, features.map(({ name }) => name).join(", ")),
        features[0].rules.map(([rule, words]) => h("p", null, ruleButton(`${api}/rules`, rule), words)),
      ),
    );
  const kind = ({ sort, rules }) => `${sort} ${rules}`;
  return [...new Set(terrain.map(kind))].map((each) => entry(terrain.filter((feature) => kind(feature) === each)));
}

export async function briefing() {
  const { scenario, terms, now, options, host, mode, secret, result } = game.view;
  const invites = host && mode !== "captain" && !(result && mode === "screen");
  const closed = dialog(
    scenario,
    [
      standings(now),
      several("p", null, terms),
      terrainKey(now.terrain),
      h("p", { class: "muted" }, `Options: ${options}.`),
      h(
        "p",
        { class: "muted keys" },
        KEYS.map(([key, what]) => h("span", null, h("kbd", null, key), ` ${what}`)),
      ),
    ],
    [["Close", ""], ["Export", "export"], host && ["Rename", "rename"], invites && ["Invite", "invite"]].filter(
      Boolean,
    ),
  );
  // It would open scrolled to whichever button came first.
  $("dialog .row > button").focus();
  $("dialog").scrollTop = 0;
  const choice = await closed;
  if (choice === "rename") await rename(api.split("/").at(-1));
  if (choice === "invite") await invite();
  if (choice === "export") {
    await act(() => download(`${api}/export`));
    if (secret && mode !== "captain") toast("The other side's orders for this turn are left out of the file.");
  }
}
