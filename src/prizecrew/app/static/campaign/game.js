// The Campaign page: the week, and beside or behind it the fleet, the yard and the log.
import { dialog, fill, get, h, patch, several, toast } from "../app.js";
import { barButton, hint, homeLink, once } from "../live/controls.js";
import { rename } from "../naming.js";
import { check, id, main, toggle } from "../tools.js";
import { addShips, findBattles } from "./battles.js";
import { choice, fleet, fleetPicker, game, give, group, lines, offered, place, show, url } from "./parts.js";
import { correctBase, shipCard } from "./ship.js";
import { ashore, endWeek, weekTab } from "./week.js";

const bar = h("header", { class: "bar" });
const week = h("section", { class: "stage week", "aria-label": "This week" });
const other = h("section", { class: "stage other" });
const tabs = h("nav", { class: "segments tabs", "aria-label": "Parts of the campaign" });

const link = (label, href) => h("a", { class: "button small", href }, label);

function fleetTab() {
  const ours = fleet();
  const { rim, outcome } = game.view;
  const part = (title, ships) =>
    ships.length > 0 &&
    group(
      title,
      ships.map((ship) => shipCard(ship)),
    );
  const serving = ours.ships.filter((ship) => ship.standing === "in commission");
  return [
    part("In commission", serving),
    part(
      "Not in commission",
      ours.ships.filter((ship) => !serving.includes(ship)),
    ),
    rim && hint(rim.colonies.length ? `Colonies: ${rim.colonies.join(", ")}.` : "No colony is left."),
    h(
      "div",
      { class: "row" },
      ours.ships.length > 0 && link("Print the sheets", `${url}/sheets?fleet=${encodeURIComponent(ours.name)}`),
      !rim && once("Add ships", () => addShips(ours.name), { look: "small" }),
      !(outcome || rim?.meeting) && once("Correct the books", () => correctBase(ours), { look: "small" }),
    ),
  ];
}

function yardTab() {
  const { ships, berths, yard, builds, berth } = fleet();
  const docked = ships.filter((ship) => ship.docked);
  const holed = ships.filter((ship) => ship.holed && !ship.docked);
  const toMend = (ship) => `${ship.boxes} ${ship.boxes === 1 ? "box" : "boxes"} to mend`;
  const order = (verb, ship, refused) =>
    choice(`${verb} ${ship.name}`, toMend(ship), () => give({ do: verb.toLowerCase(), ship: ship.id }), refused);
  return [
    ashore(fleet()),
    group(
      `Berths: ${docked.length} of ${berths} taken`,
      docked.map((ship) => (ship.work ? shipCard(ship) : order("Undock", ship))),
      holed.map((ship) => order("Dock", ship, ship.no_berth)),
      hint(yard),
    ),
    group("Build", builds.map(offered), offered(berth)),
  ];
}

let log = { weeks: [] };

async function fetchLog() {
  const [{ revision }, { accounts }] = [game.view, place()];
  const key = `${revision} ${accounts}`;
  if (log.key === key) return;
  log.key = key;
  const weeks = await get(`${url}/log?accounts=${accounts}`);
  if (log.key !== key) return;
  log = { key, weeks };
  game.redraw();
}

function logTab() {
  const { accounts } = place();
  fetchLog();
  return [
    h(
      "div",
      { class: "row" },
      link("Save it to share", `${url}/story?accounts=${accounts}`),
      link("Export", `/api/saved/${id}/export`),
      once("Rename", () => rename(id), { look: "small" }),
    ),
    check("With every repair and payment", accounts, { onchange: () => show({ accounts: !accounts }) }),
    log.weeks.map(({ week, lines: told }) => group(`Week ${week}`, lines(told))),
  ];
}

const HELP = {
  Week: "Send ships to the contacts that you choose. Each ship can sail once. Then end the week.",
  Strength: "A ship's points, less for damage. Reports of the enemy can be out by a third, and hide an ambush.",
  Odds: "A fight at under 3 to 1 is likely to cost ships, and the FSE's missiles can do so at more. Ships are hard to replace.",
  Prizes: "One taken whole is worth far more than a wreck. She comes home when the week ends, if she can jump.",
  Crew: "Prize crews, losses and every ship that you commission come out of the crew ashore.",
  Plate: "It comes from ships broken up, and doubles the pace of repairs.",
  Colonies: "Each pays a grant every week, and sends a ship to the last battle.",
  Heat: "It rises with each human ship that you take or destroy. Escorts grow with it, and then the hunters come.",
};

function help() {
  const topics = Object.entries(HELP).map(([topic, text]) => [h("strong", null, `${topic}. `), text]);
  const first = { tabindex: -1, autofocus: true };
  dialog("How to play", [h("p", first, game.view.house_rule), several("p", null, topics)]);
}

const TABS = { week: weekTab, fleet: fleetTab, yard: yardTab, log: logTab };

function draw() {
  const { rim, outcome, can_undo, fleets } = game.view;
  const { tab } = place();
  // A wide screen always shows the week, and another tab beside it.
  const beside = tab === "week" ? "fleet" : tab;
  const stuck = Boolean(outcome || rim?.meeting || rim?.contacts[0].kind === "last");
  patch(
    bar,
    homeLink(),
    h("h1", null, `Week ${game.view.week}`),
    h("span", { class: "grow" }, rim && `/${rim.weeks}`),
    rim && h("button", { class: "quiet", "aria-label": "How to play", onclick: help }, "?"),
    barButton("Undo", "undo", "u", () => game.enter("undo"), !game.mayUndo(can_undo)),
    once("End week", endWeek, { look: "primary", press: "e", disabled: stuck }),
  );
  patch(
    tabs,
    Object.keys(TABS).map((name) => toggle(name, name === tab, () => show({ tab: name }), name)),
  );
  patch(week, weekTab());
  const shown = beside === "log" ? logTab() : fleets.length ? [fleetPicker(), TABS[beside]()] : hint("No fleet yet.");
  patch(other, shown);
  if (other.dataset.tab !== beside) other.scrollTop = 0;
  [main.dataset.tab, other.dataset.tab] = [tab, beside];
  week.inert = other.inert = game.decided;
}

function arrive(view, was, change) {
  const meeting = (each) => JSON.stringify(each?.rim?.meeting);
  const movedOn = view.week !== was?.week || meeting(view) !== meeting(was) || ["report", "battle"].includes(change);
  if (was && movedOn) place().tab = "week";
  const fresh = change && change !== "undo" && JSON.stringify(view.news) !== JSON.stringify(was.news);
  if (fresh && place().tab !== "week" && !week.offsetParent) toast(view.news.at(-1).text);
  if (movedOn || fresh) week.scrollTop = 0;
}

// A battle can end in another tab, or on another device, with no change to the campaign.
document.addEventListener("visibilitychange", () => !document.hidden && findBattles(game.view).then(game.redraw));

fill(main, bar, week, other, tabs);
game.start({ prepare: findBattles, arrive, draw });
