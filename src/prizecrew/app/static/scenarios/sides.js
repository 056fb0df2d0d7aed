// A side's part of the editor: its groups, its objectives and its scoring.
import { act, capital, h, post } from "../app.js";
import { fleetGroups } from "../fleet-box.js";
import { long } from "../lab/fields.js";
import { designGroups, menu, spaced } from "../pickers.js";
import { field, select } from "../tools.js";
import { COURSES, EDGES, fieldsOf, usually } from "./fields.js";

const MISSIONS = [
  ["", "The side's"],
  ["attack", "Attack"],
  ["escort", "Escort"],
  ["hold", "Hold a place"],
  ["escape", "Escape"],
];
const TOWED = "towed";

export const sideName = (draft, side) => draft.side[side].name || `Side ${side + 1}`;

export const groupName = (group, place) => group.name || `Group ${place + 1}`;

const captains = ({ vocabulary }, blank) => [["", blank], ...vocabulary.captains.map((name) => [name, capital(name)])];

/** What an objective or a mission may name on these sides. */
function shipNames({ draft, names }, sides) {
  return sides.map((side) => {
    const { members = [], classes = [] } = names[side] ?? {};
    const groups = draft.side[side].group.map(({ name }) => name).filter(Boolean);
    return [sideName(draft, side), [...new Set([...groups, ...members.flat(), ...classes])]];
  });
}

function placeNames(desk) {
  const features = desk.draft.terrain.flatMap((lot) => desk.pictured.get(lot)?.features ?? []);
  return [["Terrain", features.map(({ name }) => name)], ...shipNames(desk, [0, 1])];
}

function startField(desk, group, side) {
  function onchange({ target: { value } }) {
    const [x, y] = desk.pictured.get(group)?.at.map(Math.round) ?? [0, 0];
    const tugs = desk.names[side]?.members.filter((_, at) => desk.draft.side[side].group[at] !== group).flat();
    const drop = (...keys) => keys.map((key) => delete group[key]);
    drop("edge", "towed_by");
    if (value === TOWED) {
      drop("x", "y", "course", "velocity", "arrives_in_turn", "arrival_roll");
      group.towed_by = tugs?.[0] ?? "its tug";
    } else {
      Object.assign(group, { x, y, course: 12, ...group });
      if (value) Object.assign(group, { edge: value, course: desk.vocabulary.inwards[value] });
      if (value) drop(["east", "west"].includes(value) ? "x" : "y");
    }
    desk.changed(true);
  }
  const ways = [["", "A place or zone"], ...EDGES, [TOWED, "Under tow"]];
  return field(
    "Starts at",
    select(ways, group.towed_by ? TOWED : (group.edge ?? ""), { "data-key": "start", onchange }),
  );
}

function placing(desk, group, side, its) {
  if (group.towed_by) {
    const tugs = () => [["Ships", desk.names[side]?.members.flat() ?? []]];
    return [startField(desk, group, side), its.name("Towed by", "towed_by", "", tugs)];
  }
  return [
    startField(desk, group, side),
    !["east", "west"].includes(group.edge) && its.amount("x (east)", "x", { placeholder: "such as -20 to -12" }),
    !["north", "south"].includes(group.edge) && its.amount("y (north)", "y", usually(0)),
    its.choice("Course", "course", COURSES),
    its.amount("Velocity", "velocity", usually(desk.vocabulary.usual.velocity)),
    its.amount("Arrives in turn", "arrives_in_turn", { placeholder: "there at the start" }),
    its.choice("Roll to arrive", "arrival_roll", [["", "None"], ...[2, 3, 4, 5, 6].map((need) => [need, `${need}+`])]),
  ];
}

function mission(desk, group, side, its) {
  const targets = {
    attack: () => its.name("Target", "target", "Choose…", () => shipNames(desk, [1 - side])),
    escort: () => its.name("Target", "target", "Choose…", () => shipNames(desk, [side])),
    hold: () => its.name("Place", "target", "Where it starts", () => placeNames(desk), { point: true }),
  };
  return [
    its.choice("Captain", "captain", captains(desk, "The side's")),
    its.choice("Mission", "mission", MISSIONS, () => delete group.target),
    targets[group.mission]?.(),
  ];
}

const EVERY = "\n";

function damage(desk, group, side, place) {
  const harmed = fieldsOf(group.damage ?? {}, desk.changed, "damage");
  function add(name) {
    group.damage = { [name.trim()]: "1 hull", ...group.damage };
    desk.changed(true);
  }
  const ships = (desk.names[side]?.members[place] ?? []).map((name) => h("option", { value: name }, name));
  return [
    Object.keys(group.damage ?? {}).map((name) =>
      long(
        harmed.text(`Damage to ${name || "every ship"}`, name, {
          placeholder: "such as 5 hull, drive",
          maxlength: 2000,
        }),
      ),
    ),
    long(menu("Start with damage to", [h("option", { value: EVERY }, "Every ship"), ships], add)),
  ];
}

function groupForm(desk, side, place) {
  const { draft, vocabulary } = desk;
  const group = draft.side[side].group[place];
  const its = fieldsOf(group, desk.changed);
  const add = (ref) =>
    act(async () => {
      const { fleet, design, house } = await post("/api/scenarios/ships", { draft, fleet: group.fleet ?? "", ref });
      [group.fleet, draft.design, draft.rules.house] = [fleet, design, house];
      desk.changed(true);
    });
  const hint = place ? "such as Reaver (gargoyle), 2 goblin" : "Left empty, the player chooses";
  return [
    h(
      "div",
      { class: "fields" },
      long(its.text("Group's name", "name")),
      long(its.lines("Ships", "fleet", { placeholder: hint })),
    ),
    menu("Add ships", [designGroups(), fleetGroups()], add),
    h("div", { class: "ships-read stack", "aria-live": "polite" }),
    h("div", { class: "fields" }, placing(desk, group, side, its), mission(desk, group, side, its)),
    desk.folded("Formation, damage and stations", [
      its.choice("Formation", "formation", [
        ["", "Abreast"],
        ["astern", "Astern"],
      ]),
      its.amount("Spacing", "spacing", usually(vocabulary.usual.spacing)),
      its.amount("Longest line", "frontage", usually(vocabulary.usual.frontage)),
      its.amount("Course, give or take", "course_spread", usually(0)),
      its.choice("Its movement", "movement", [["", "The scenario's"], ...vocabulary.movements]),
      its.amount("Stations' spin", "spin", usually(0)),
      its.flag("Its stations drift at its velocity", "drifts"),
      its.flag("Its FTL entry may go wild", "wild_entry"),
      its.flag("It has damage control", "repairs", true),
      damage(desk, group, side, place),
    ]),
  ];
}

function objectiveForm(desk, side, place) {
  const objective = desk.draft.side[side].objective[place];
  const its = fieldsOf(objective, desk.changed, `objective ${place}`);
  const { goals, usual, of_the_enemy, of_its_own, one_will_do } = desk.vocabulary;
  function suit(goal) {
    for (const key of ["place", "within", "turns", "edge"]) if (!goals[goal].includes(key)) delete objective[key];
    if (goals[goal].includes("place")) objective.place ??= [0, 0];
    if (goals[goal].includes("turns")) objective.turns ??= goal === "hold" ? 3 : desk.draft.turns;
    if (String(whose(goal)) !== String(whose(objective.goal)) && whose(goal).length < 2) delete objective.ships;
  }
  const whose = (goal) =>
    of_the_enemy.includes(goal) ? [1 - side] : of_its_own.includes(goal) ? [side] : [side, 1 - side];
  const further = {
    place: () => its.name("Place", "place", "", () => placeNames(desk), { point: true }),
    within: () => its.amount("Within (mu)", "within", usually(usual.within)),
    turns: () => its.amount(objective.goal === "hold" ? "For turns" : "Until turn", "turns"),
    edge: () => its.choice("By", "edge", [["", "Any edge, or FTL"], ...EDGES]),
  };
  const kinds = Object.keys(goals).map((goal) => [goal, capital(spaced(goal))]);
  return h(
    "fieldset",
    { class: "objective stack", "aria-label": `Objective ${place + 1}` },
    h("p", { class: "in-words" }),
    h(
      "div",
      { class: "fields" },
      its.choice("Goal", "goal", kinds, suit),
      its.amount("Victory points", "points", { placeholder: "decisive" }),
      its.name("Which ships", "ships", "The whole side", () => shipNames(desk, whose(objective.goal))),
      its.amount("How many", "count", {
        placeholder: one_will_do.includes(objective.goal) ? 1 : "all",
      }),
      goals[objective.goal].map((key) => further[key]()),
    ),
    desk.remover("objective", desk.draft.side[side].objective, place),
  );
}

export function sideForm(desk, side) {
  const { draft, selected } = desk;
  const role = draft.side[side];
  const its = fieldsOf(role, desk.changed, "side");
  const place = Math.max(0, role.group.indexOf(selected));
  function addGroup() {
    const [x, y] = desk.freePlace((side ? 1 : -1) / 4);
    const fleet = desk.names[side]?.classes.at(-1) ?? "gargoyle";
    desk.add(role.group, { fleet, x, y, course: side ? 9 : 3, velocity: 6 });
  }
  const addObjective = () => desk.add(role.objective, { goal: "destroy" }, { select: false });
  return [
    h("h2", null, "Groups"),
    desk.chips(role.group, groupName, role.group[place], desk.adder("group", role.group, addGroup)),
    groupForm(desk, side, place),
    role.group.length > 1 && desk.remover("group", role.group, place),
    h("h2", null, "Objectives"),
    role.objective.map((_, at) => objectiveForm(desk, side, at)),
    h("div", null, desk.adder("objective", role.objective, addObjective)),
    h("h2", null, "The side"),
    h(
      "div",
      { class: "fields" },
      its.text("Side's name", "name"),
      its.choice("Side's captain", "captain", captains(desk, "The usual")),
    ),
    desk.folded("Scoring", [
      its.amount("For a point destroyed", "kills", usually(1)),
      its.amount("For a point taken", "prizes", usually(1)),
      its.amount("For a point got away", "escapes", usually(0)),
      its.choice("Ships that score", "counts", [
        ["all", "All"],
        ["merchants", "Merchants"],
      ]),
      long(its.amount("The x to reach before jumping", "jump_line", { placeholder: "none" })),
    ]),
  ];
}
