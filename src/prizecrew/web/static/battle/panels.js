// What the decision panel shows when there is no question, and the dialogs beside it.

import { $, act, dialog, fill, get, go, h, post, toast } from "../app.js";
import { once } from "./decision.js";
import { emblem } from "./hulls.js";

function panel(title, words, controls, ...buttons) {
  fill($("#asking"), h("h2", null, title), words && h("p", { class: "muted" }, words));
  fill($("#typed"));
  fill($("#controls"), controls);
  fill($("#committing"), buttons);
}

const main = (label, action) => h("button", { id: "commit", class: "primary big", "data-key": "commit", onclick: once(action) }, label);

export const replaying = (table) => panel(
  table.replayed ? `Replay: turn ${table.replayed}` : "Replay: deployment",
  "The map, sheets and log show that turn as it ended. Nothing here changes the game.",
  null, main("Back to the present", () => table.replay(null)));

export const curtain = (table, lift) => panel(
  `Over to ${table.view.sides[table.view.side]}`,
  "Orders are secret. The other player should look away now.",
  null, main("We are ready", lift));

export const waiting = ({ view }) => panel(
  `Waiting for ${view.sides[1 - view.side]}`,
  view.plots.length ? "Your orders are sealed. They will not be seen until the ships move." : "It is their turn to decide.",
  h("div", { class: "sonar", "aria-hidden": "true" }));

export function undoAsked(table) {
  const { view } = table;
  const reply = (agreed) => () => table.send("agree", { agreed });
  if (view.wants_undo === view.side) {
    return panel("Undo needs you both", `Waiting for ${view.sides[1 - view.side]} to agree.`, null,
      h("button", { class: "big", onclick: reply(false) }, "Never mind"));
  }
  panel(`${view.sides[view.wants_undo]} asks to undo`, "Their last decision would be taken back, and all that followed from it.", null,
    h("button", { class: "big", onclick: once(reply(true)) }, "Allow the undo"), h("button", { class: "big", onclick: reply(false) }, "Refuse"));
}

export function result(table) {
  const { result, sides, side, mode, now, rematch } = table.view;
  const verdict = result.winner === null ? "A draw"
    : mode === "screen" ? `${sides[result.winner]} wins` : result.winner === side ? "Victory" : "Defeat";
  const row = (label, pair) =>
    h("tr", null, h("th", null, label), pair.map((value) => h("td", { class: "number" }, Math.round(value).toLocaleString())));
  async function again() {
    await table.send("rematch");
    if (table.view.rematch) await go(table.view.rematch);
  }
  panel("The battle is over", null, [
    h("p", { class: "verdict" }, verdict),
    h("p", { class: "muted" }, table.past.get(now.turn)?.log.at(-1)?.lines[0].text),
    h("table", null,
      h("thead", null, h("tr", null, h("td"), sides.map((name) => h("th", { class: "number" }, name)))),
      h("tbody", null, row("Kills", result.kills), row("Prizes taken", result.prizes), row("Points lost", result.points_lost),
        result.on_points && row("Victory points", result.victory_points))),
    h("div", { class: "fates" }, now.ships.map((ship) => h("div", { class: "row" }, emblem(ship), h("span", { class: "grow" }, ship.name),
      h("span", { class: "muted" }, ship.status === "in play" ? `hull ${ship.hull.join(" of ")}` : ship.status)))),
  ], main(rematch ? "On to the return match" : "Swap sides and play again", again));
}

export async function invite(table) {
  const url = `${table.api}/invitation`;
  let invitation = await act(() => get(url));
  if (invitation && !invitation.link) {
    const warning = "Your friend has taken their seat. A new invitation stops their link working, and clears any orders that they have sealed.";
    if (!(await dialog("Invite again?", h("p", null, warning), [["Leave it", ""], ["Invite again", "yes", "danger"]]))) return;
    invitation = await act(() => post(url, { revision: table.view.revision }));
  }
  if (!invitation) return;
  await dialog("Invite your friend", [
    h("p", null, "This link gives one person the other seat, and nothing else."),
    invitation.qr ? h("img", { class: "qr", src: invitation.qr, alt: "QR code of the invitation" })
      : h("p", { class: "notice" }, "It works only on this computer. For another device, start Prize Crew with ", h("code", null, "prizecrew serve --lan"), "; this battle will be waiting."),
    h("input", { id: "invitation", readonly: true, value: invitation.link, "aria-label": "Invitation link", onfocus: ({ target }) => target.select() }),
  ], [["Done", "", "primary"]]);
}

export async function briefing(table) {
  const { view } = table;
  const keys = [["Enter", "accept the decision"], ["O", "type an order"], ["H", "hint"], ["U", "undo"], ["[ ]", "previous or next ship"], ["F", "fit the map"]];
  const choice = await dialog(view.scenario, [
    view.terms.filter(Boolean).map((words) => h("p", null, words)),
    h("p", { class: "muted" }, `Options: ${view.options}.`),
    h("p", { class: "muted keys" }, keys.map(([key, what]) => h("span", null, h("kbd", null, key), ` ${what}`))),
  ], [["Close", ""], ["Export", "export"], ...(view.host && view.mode === "friend" ? [["Invite", "invite"]] : [])]);
  if (choice === "invite") await invite(table);
  if (choice === "export") {
    h("a", { href: `${table.api}/export`, download: true }).click();
    if (view.secret && view.mode !== "captain") toast("The other side's orders for this turn are left out of the file.");
  }
}
