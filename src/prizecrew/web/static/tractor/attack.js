// Grouping cannons by tapping them. The server builds the damage roll and works out the odds.
import { Refusal, capital, dialog, fill, get, h, latest, percent } from "../app.js";
import { ask, field, once, select, toggle } from "../tools.js";

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
const query = (values) => new URLSearchParams(values);
const refusal = (error) => {
  if (!(error instanceof Refusal)) throw error;
  return h("p", { class: "notice bad", role: "alert" }, capital(error.message));
};

export function attackPad({ text, choices, suggested, cannons: byTarget, goal }, game) {
  const advised = (choices.find(({ id, facts }) => id === suggested && facts) ?? choices[0]).facts, ready = new Map(byTarget);
  const [rack, readout, foot] = [h("div", { class: "stack" }), h("div", { class: "stack readout", "aria-live": "polite" }), h("div", { class: "buttons foot" })];
  const revision = game.view.revision;
  let target = advised.target, chosen = new Set(), shot = null;
  const beams = () => ready.get(target).filter((_, at) => chosen.has(at)).join(", ");

  const weigh = latest(async () => {
    let shown = h("p", { class: "muted" }, "Tap the cannons to fire as one group.");
    shot = null;
    try {
      if (chosen.size) shown = figures((shot = await get(`${game.url}/group?${query({ beams: beams(), target })}`)));
    } catch (error) {
      shown = refusal(error);
    }
    if (game.view.revision !== revision) return;
    fill(readout, shown);
    game.drawShips(shot && { ...shot, target });
    drawFoot();
  });

  function group(sizes) {
    chosen = new Set();
    for (const size of sizes) chosen.add(ready.get(target).findIndex((each, at) => each === size && !chosen.has(at)));
    drawRack();
  }

  function drawRack() {
    fill(rack,
      ready.size > 1 && h("div", { class: "chips", role: "group", "aria-label": "Target" },
        [...ready.keys()].map((name) => toggle(`at ${name}`, name === target, () => ((target = name), group([])), `At ${name}`))),
      h("div", { class: "cannons", role: "group", "aria-label": "Cannons" }, ready.get(target).map((size, at) =>
        toggle(`cannon ${at}`, chosen.has(at), () => (chosen.delete(at) || chosen.add(at), drawRack()),
          [h("i", { class: size.toLowerCase(), "aria-hidden": true }), size], { "data-press": at + 1 }))));
    weigh();
  }

  function drawFoot() {
    fill(foot, choices.filter(({ facts }) => !facts).map(({ id, label }) => once(capital(id), () => game.send("answer", { value: id }), { title: capital(label) })),
      once("Plans", plans, { press: "p" }),
      once("Fire", () => game.send("answer", { value: `${beams()} at ${target}` }), { press: "enter", look: "primary big", "data-key": "fire", disabled: !shot }));
  }

  async function plans() {
    const asked = { target, goal, rounds: 2 }, list = h("div", { class: "stack plans" });
    const rank = latest(async () => {
      const found = await get(`${game.url}/plans?${query(asked)}`).catch(refusal);
      fill(list, found.plans ? [h("p", { class: "muted" }, `The chance that it is ${found.goal}. Pick a plan to take up its first group.`),
        found.plans.map(({ groups, damage, chance, snaring_hit, first }) => h("button", { class: "card", value: first.join() },
          h("span", { class: "grow" }, h("strong", null, groups), h("small", { class: "muted" }, `${damage} · snaring hit ${percent(snaring_hit)}`)),
          h("span", { class: "figure" }, chance)))] : found);
    });
    const choice = (label, key, options) => field(label, select(options, asked[key], { onchange: ({ target }) => ((asked[key] = target.value), rank()) }));
    rank();
    const first = await dialog("Best plans", [h("div", { class: "fields" },
      choice("Goal", "goal", ["deactivate", "snare", "hold", "stop-jump"]), choice("Rounds", "rounds", [1, 2, 3, 4, 5])), list]);
    if (first) group(first.split(","));
  }

  group(advised.beams);
  drawFoot();
  return [ask(text), rack, readout, foot];
}

function figures({ damage, mean, piloting, working, snaring_hit, round }) {
  const stat = (figure, label) => h("div", null, h("span", { class: "figure" }, figure), h("small", null, label));
  const ends = Object.entries(round ?? {}).filter(([, chance]) => chance > 1e-9);
  return [
    h("div", { class: "stats odds", role: "group", "aria-label": "This group" }, stat(damage, `mean ${mean.toFixed(1)}`), stat(signed(piloting), "to Piloting"),
      round && stat(percent(snaring_hit), "snares or shuts down")),
    round && [h("div", { class: "ends", "aria-hidden": true }, ends.map(([state, chance]) => h("span", { class: state, style: `flex:${chance * 100}` }))),
      h("small", { class: "key" }, "If no more fire, the round ends: ", ends.map(([state, chance]) => h("span", { class: state }, `${state} ${percent(chance)}`)))],
    h("details", { class: "muted" }, h("summary", null, "How the dice come about"), working.map(([text, rule]) => h("p", null, `${text} (${rule})`))),
  ];
}
