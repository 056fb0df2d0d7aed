// Grouping cannons by tapping them. The server builds the damage roll and works out the odds.
import { capital, h, percent, several } from "../app.js";
import { alert, ask, foot, once } from "../live/controls.js";
import { LookUp } from "../live/lookup.js";
import { field, select, stat, toggle } from "../tools.js";
import { answer, entry, game, signed, url } from "./encounter.js";
import { askingDialog, planCard, SLOW } from "./odds.js";

const weighed = new LookUp(game.redraw, SLOW);

const cannonsFor = (target) => new Map(game.view.pending.cannons).get(target);

/** `chosen` are places among the cannons that can fire at the target. */
function choose(target, sizes) {
  const chosen = [];
  for (const size of sizes)
    chosen.push(cannonsFor(target).findIndex((each, at) => each === size && !chosen.includes(at)));
  entry().group = { target, chosen };
  return entry().group;
}

function group() {
  const { choices, suggested } = game.view.pending;
  const advised = (choices.find(({ id, facts }) => id === suggested && facts) ?? choices[0]).facts;
  const { target, chosen } = entry().group ?? choose(advised.target, advised.beams);
  const beams = cannonsFor(target)
    .filter((_, at) => chosen.includes(at))
    .join(", ");
  if (beams) weighed.ask(`${url}/group?${new URLSearchParams({ beams, target })}`, null, game.view.revision);
  return { target, chosen, beams };
}

/** The target of the group that is being weighed, and its mean damage once that is known. */
export function shotInHand() {
  if (game.view.pending?.kind !== "attack") return null;
  const { target, beams } = group();
  return { target, mean: beams && weighed.current ? weighed.found.mean : 0 };
}

async function plans(target) {
  const asked = { target, goal: game.view.pending.goal, rounds: 2 };
  const question = entry();
  const goals = ["deactivate", "snare", "hold", ["stop-jump", "stop a jump"]];
  const first = await askingDialog(
    "Best plans",
    asked,
    () => [`${url}/plans?${new URLSearchParams(asked)}`],
    (bound) => [
      field("Goal", select(goals, asked.goal, bound("goal"))),
      field("Rounds", select([1, 2, 3, 4, 5], asked.rounds, bound("rounds"))),
    ],
    ({ goal, plans, notes }) => [
      h("p", { class: "muted" }, `The chance that it is ${goal}. Pick a plan to take up its first group.`),
      plans.map(({ groups, damage, chance, snaring_hit, first }) =>
        planCard(first.join(), groups, `${damage} · snaring hit ${percent(snaring_hit)}`, chance),
      ),
      several("small", { class: "muted" }, notes),
    ],
  );
  if (first && question === entry()) choose(target, first.split(","));
  game.redraw();
}

function figures({ damage, mean, piloting, working, snaring_hit, round }) {
  const ends = Object.entries(round ?? {}).filter(([, chance]) => chance > 1e-9);
  return [
    h(
      "div",
      { class: "stats odds", role: "group", "aria-label": "This group" },
      stat(damage, `mean ${mean.toFixed(1)}`),
      stat(signed(piloting), "to Piloting"),
      round && stat(percent(snaring_hit), "snares or shuts down"),
    ),
    round && [
      h(
        "div",
        { class: "ends", "aria-hidden": true },
        ends.map(([state, chance]) => h("span", { class: state, style: `flex:${chance * 100}` })),
      ),
      h(
        "small",
        { class: "key" },
        "If no more fire, the round ends: ",
        ends.map(([state, chance]) => h("span", { class: state }, `${state} ${percent(chance)}`)),
      ),
    ],
    h(
      "details",
      { class: "muted" },
      h("summary", null, "How the dice come about"),
      working.map(([text, rule]) => h("p", null, `${text} (${rule})`)),
    ),
  ];
}

function readout(beams) {
  if (!beams) return h("p", { class: "muted" }, "Tap the cannons to fire as one group.");
  if (weighed.current) return figures(weighed.found);
  return alert(weighed.fault) ?? h("p", { class: "muted" }, "Working out the odds…");
}

export function attackPad({ text, choices, cannons }) {
  const { target, chosen, beams } = group();
  const regroup = (target, chosen) => () => {
    entry().group = { target, chosen };
    game.redraw();
  };
  const flipped = (at) => (chosen.includes(at) ? chosen.filter((each) => each !== at) : [...chosen, at]);
  return [
    ask(text),
    cannons.length > 1 &&
      h(
        "div",
        { class: "chips", role: "group", "aria-label": "Target" },
        cannons.map(([name]) =>
          toggle(`at ${name}`, name === target, regroup(name, name === target ? chosen : []), `At ${name}`),
        ),
      ),
    h(
      "div",
      { class: "cannons", role: "group", "aria-label": "Cannons" },
      cannonsFor(target).map((size, at) =>
        toggle(
          `cannon ${at}`,
          chosen.includes(at),
          regroup(target, flipped(at)),
          [h("i", { class: size.toLowerCase(), "aria-hidden": true }), size],
          { "data-press": at + 1 },
        ),
      ),
    ),
    h("div", { class: "stack readout", "aria-live": "polite" }, readout(beams)),
    foot(
      choices
        .filter(({ facts }) => !facts)
        .map(({ id, label }) => once(capital(id), () => answer(id), { title: capital(label) })),
      once("Plans", () => plans(target), { press: "p" }),
      once("Fire", () => answer(`${beams} at ${target}`), {
        press: "enter",
        look: "primary big",
        disabled: !beams || Boolean(weighed.fault),
      }),
    ),
  ];
}
