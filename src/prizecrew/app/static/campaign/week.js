// The week: its news, what waits for a decision, and the contacts or the club's battles.
import { dialog, h, meter, several } from "../app.js";
import { hint, once, propose } from "../live/controls.js";
import { stat } from "../tools.js";
import { addShips, awaited, battleCard, muster, sendOut } from "./battles.js";
import { choice, figure, fleet, game, give, group, lines, offered, shipTicks, show, strengthOf } from "./parts.js";
import { shipCard } from "./ship.js";

export const ashore = ({ funds, hands, plate }, ...more) =>
  h("div", { class: "stats" }, stat(funds, "credits"), stat(hands, "crew ashore"), stat(plate, "plate"), more);

const COSTLY_UNDER = 3;

function odds(ours, theirs) {
  const [more, less] = [Math.max(ours, theirs), Math.max(1, Math.min(ours, theirs))];
  const ratio = `${Number((more / less).toFixed(1))} to 1 ${ours > theirs ? "for us" : "against us"}`;
  return `Our ${figure(ours)} to their ${figure(theirs)}: ${more < 1.05 * less ? "even" : ratio}`;
}

function calendar({ weeks, waves, strength, last_battle }) {
  const now = game.view.week;
  const mark = (week) => {
    const looks = [week < now && "past", week === now && "now", (waves.includes(week) || week === weeks) && "wave"];
    return h("i", { class: looks.filter(Boolean).join(" ") });
  };
  const next = waves.find((week) => week > now && week < weeks);
  return h(
    "div",
    { class: "stack calendar" },
    h(
      "div",
      { class: "weeks", "aria-hidden": true },
      Array.from({ length: weeks }, (_, at) => mark(at + 1)),
    ),
    h(
      "small",
      { class: "muted" },
      next && `The Kra'Vak come in force in week ${next}. `,
      `In week ${weeks}, `,
      h("strong", null, figure(last_battle)),
      " points of them reach Lantern. Our strength is ",
      h("strong", null, figure(strength)),
      ".",
    ),
  );
}

function sortie(contact, number) {
  const { rows, ticked } = shipTicks(
    fleet().ships.filter((ship) => ship.may_sail),
    (ship) => !ship.docked && ship.strength > 0,
  );
  const balance = h("p", { class: "notice", "aria-live": "polite" });
  const weigh = () =>
    (balance.textContent = `${odds(strengthOf(ticked()), contact.strength)}, if the report is right.${
      strengthOf(ticked()) < COSTLY_UNDER * contact.strength ? " Expect losses." : ""
    }`);
  weigh();
  const form = h("div", { class: "stack ticks", onchange: weigh }, [
    balance,
    rows,
    hint("Each ship sails once a week. You will see the enemy before you must fight."),
  ]);
  propose(game, contact.title, form, [["Sail", "yes", "primary"]], () => [
    "order",
    { order: { do: "send", contact: number, ships: ticked().map(({ id }) => id) } },
  ]);
}

function contactCard(contact, at) {
  const { kind, title, about, stake, strength } = contact;
  const able = kind === "last" || fleet().ships.some((ship) => ship.may_sail);
  const onclick = () => (kind === "last" ? lastBattle(contact) : sortie(contact, at + 1));
  return h(
    "button",
    { class: `card contact ${kind}`, "data-key": `contact ${at}`, disabled: !able, onclick },
    h("span", { class: "row spread" }, h("strong", null, title), h("span", { class: "tag" }, `~${figure(strength)}`)),
    able && h("em", { class: "muted" }, about),
    h("small", null, stake),
  );
}

async function lastBattle({ title, strength }) {
  const idle = fleet().ships.filter((ship) => ship.standing === "laid up" && !ship.work);
  const words = [
    h("p", null, `${odds(game.view.rim.strength, strength)}.`),
    idle.length > 0 &&
      h("p", { class: "bad" }, `Laid up, and will not fight: ${idle.map(({ name }) => name).join(", ")}.`),
  ];
  const buttons = [
    ["All ships out", "yes", "primary"],
    ["Not yet", ""],
  ];
  if (await dialog(title, words, buttons)) give({ do: "send", contact: 1 });
}

function inSight({ title, seen, ours, strengths, joined, gives_chase, caught_on, aims }) {
  const [us, them] = strengths;
  const risk = gives_chase ? `On a ${caught_on}, they catch us.` : "They will not give chase.";
  return [
    h(
      "section",
      { class: "panel stack sighting" },
      h("p", { class: "eyebrow" }, joined ? "Battle is joined" : "In sight"),
      h("h2", { class: "ask" }, title),
      h("p", null, "We make out ", h("strong", null, seen), "."),
      meter(us / (us + them || 1), "Our share of the strength"),
      h("small", { class: "muted" }, `${odds(us, them)}${joined ? "" : ", at a guess"}. We have ${ours}.`),
    ),
    awaited.length > 0 && group("Your battle", awaited.map(battleCard)),
    !awaited.some(({ over }) => over) && group("Leave it to the captains", aims.map(offered)),
    !awaited.length &&
      group(
        "Take command",
        h(
          "div",
          { class: "buttons" },
          once("On the map", () => sendOut("map")),
          once("On a real table", () => sendOut("table")),
        ),
      ),
    !joined && choice("Withdraw", `${risk} Our ships have still sailed this week.`, () => give({ do: "withdraw" })),
  ];
}

function onTheRim({ contacts }) {
  const open = contacts.map((contact, at) => contact.state === "open" && contactCard(contact, at)).filter(Boolean);
  const spent = !fleet().ships.some((ship) => ship.may_sail) && contacts[0].kind !== "last";
  return [
    group(
      "Contacts",
      (spent || !open.length) && hint(`${open.length ? "No ship is left to send" : "There are no more"} this week.`),
      open,
    ),
    once("Leave this week to the commodore", () => game.send("auto"), { look: "small quiet" }),
  ];
}

function inTheClub() {
  const ready = game.view.fleets.filter(({ ships }) => ships.some((ship) => ship.may_sail));
  return [
    awaited.length > 0 && group("Not yet written back", awaited.map(battleCard)),
    h(
      "div",
      { class: "buttons" },
      once("Add a fleet", () => addShips(), { look: ready.length < 2 && "primary" }),
      ready.length > 1 && once("New battle", muster, { look: "primary" }),
    ),
    hint(
      "Each roster is also under “Use a fleet” on the Battle, Companion and Lab pages. " +
        "A game begun from one comes back here, to be written back once.",
    ),
  ];
}

function ending() {
  const { outcome, news, reckoning } = game.view;
  return [
    h("h2", { class: `verdict ${outcome}` }, outcome === "won" ? "The Rim holds" : "The Rim falls"),
    h("section", { class: "panel stack news" }, lines(news.slice(-1)), h("p", null, reckoning)),
    h(
      "div",
      { class: "buttons" },
      once("Read the log", () => show({ tab: "log" })),
      h("a", { class: "button", href: "/campaign" }, "Begin again"),
    ),
    h("section", { class: "panel stack news" }, lines(news.slice(0, -1))),
  ];
}

export function weekTab() {
  const { rim, news, fleets, outcome } = game.view;
  if (outcome) return ending();
  const told = news.length > 0 && h("section", { class: "panel stack news", "aria-label": "News" }, lines(news));
  if (rim?.meeting) return [news[0]?.kind === "withdrawal" && rim.meeting.joined && told, inSight(rim.meeting)];
  const waiting = fleets.flatMap(({ ships }) => ships.filter((ship) => ship.waits));
  return [
    rim && [
      ashore(fleet(), stat(rim.colonies.length, "colonies"), stat(rim.heat, rim.hunted ? "heat: hunted" : "heat")),
      calendar(rim),
    ],
    told,
    waiting.length > 0 &&
      group(
        "To decide",
        waiting.map((ship) => shipCard(ship, ship.waits)),
      ),
    rim ? onTheRim(rim) : inTheClub(),
  ];
}

export async function endWeek() {
  const { week, loose_ends } = game.view;
  const unwritten = awaited.filter(({ fault }) => !fault).map(({ title }) => title);
  const doubts = [
    ...loose_ends,
    ...unwritten.map((title) => `${title} has not been written back, and cannot be once its ships are repaired.`),
  ];
  const buttons = [
    ["End it anyway", "yes", "danger"],
    ["Not yet", ""],
  ];
  if (!doubts.length || (await dialog(`End week ${week}?`, several("p", null, doubts), buttons)))
    give({ do: "end_week" });
}
