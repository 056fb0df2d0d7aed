// The forms for salvos, missiles and plasma bolts: launching them, steering them, and picking their targets.

import { capital, h } from "../app.js";
import { select, toggle } from "../tools.js";
import { token } from "./counters.js";
import { chosenOption, coordinates, options, same, sights, subject, unplaced } from "./parts.js";

/** Where something can go: a field of fire, or the lines on which a missile can end its move. */
const envelope = (at, bearing, side, { field, rays }) =>
  rays.length ? { draw: "rays", at, ends: rays, side } : { draw: "field", at, bearing, cells: field, side };

/** The way that the server says it would go, and what it would reach from there. */
function flown({ path, zone, warning }, sort, side, chosen) {
  const bursts = sort === "bolt";
  const reach = {
    draw: "zone",
    at: path.at(-1),
    later: true,
    ...zone,
    look: bursts ? `blast ${warning ? "harmful" : ""}` : "",
  };
  return [...(chosen || bursts ? [reach] : []), { draw: "flight", path, bearing: zone.bearing, sort, side, chosen }];
}

const markerOf = (ask, { launcher }) => ask.draft.find((each) => each.launcher === launcher);
const launcherInHand = (ask) => ask.question.launchers[ask.kept.part ?? 0];
const prospectOf = (ask, entry) => (ask.current ? ask.seen.prospects[entry.launcher] : null);
const loadOf = (ask, entry) =>
  entry.loads.find((load) => load.extended === markerOf(ask, entry)?.extended) ?? entry.loads[0];

/** With no point, they hold. The first is taken in hand. */
function place(ask, entries, point, { extended } = loadOf(ask, entries[0])) {
  const others = ask.draft.filter((each) => !entries.some(({ launcher }) => launcher === each.launcher));
  const placed = point ? entries.map(({ launcher }) => ({ launcher, x: point.x, y: point.y, extended })) : [];
  ask.kept.part = ask.question.launchers.indexOf(entries[0]);
  ask.set([...others, ...placed]);
}

function ahead(ship, { field, rays }) {
  if (rays.length) return { x: rays[0][0], y: rays[0][1] };
  const [{ middle, far }] = field;
  const angle = ((ship.bearing + middle) * Math.PI) / 180;
  return { x: ship.at[0] + (Math.sin(angle) * far * 3) / 4, y: ship.at[1] + (Math.cos(angle) * far * 3) / 4 };
}

function aims(ask, entry) {
  const marker = markerOf(ask, entry);
  const offered = entry.loads.flatMap((load) => load.points.map((point) => [point, load]));
  const isChosen = ([point, load]) =>
    marker?.extended === load.extended && marker.x === point.x && marker.y === point.y;
  const button = (key, pressed, onclick, label) =>
    toggle(`${entry.launcher} ${key}`, pressed, onclick, label, { class: "small" });
  const alike = ask.question.launchers.filter((each) => each !== entry && each.about && same(each.loads, entry.loads));
  return [
    h(
      "div",
      { class: "row aims" },
      button("hold", !marker, () => place(ask, [entry], null), "Hold"),
      offered.map(([point, load], at) =>
        button(
          at,
          isChosen([point, load]),
          () => place(ask, [entry], point, load),
          point.label + (load.extended ? ", extended" : ""),
        ),
      ),
      entry.loads
        .filter((load) => load.field.length || load.rays.length)
        .map((load) =>
          button(
            `own ${load.extended}`,
            marker?.extended === load.extended && !offered.some(isChosen),
            () => place(ask, [entry], marker ?? ahead(ask.ships[ask.question.ship], load), load),
            load.extended ? "My point, extended" : "My point",
          ),
        ),
      entry.about !== "" &&
        alike.length > 0 &&
        h(
          "button",
          { class: "small", onclick: () => place(ask, [entry, ...alike], marker) },
          `The same for ${alike.length > 1 ? `all ${alike.length + 1}` : "both"}`,
        ),
    ),
    !offered.length && !marker && h("small", { class: "muted" }, "No enemy is expected within its reach."),
    marker && coordinates(entry.launcher, marker, (point) => place(ask, [entry], point)),
  ];
}

/** A ship may have a dozen missiles, so only the one in hand is opened. */
function launcherCard(ask, entry, at) {
  const inHand = entry === launcherInHand(ask);
  if (!entry.about) {
    const legend = h("legend", null, entry.label, inHand && " · on the map");
    return h("fieldset", { class: "stack" }, legend, aims(ask, entry));
  }
  const launched = Boolean(markerOf(ask, entry));
  function take() {
    ask.kept.part = at;
    ask.set(ask.draft);
  }
  const heading = toggle(`launcher ${entry.launcher}`, inHand, take, [
    token({ sort: entry.sort, side: ask.side }),
    h(
      "span",
      { class: "grow" },
      capital(entry.label),
      h("small", null, launched ? (prospectOf(ask, entry)?.note ?? "…") : entry.about),
    ),
    h("span", { class: `tag ${launched ? "good" : ""}` }, launched ? "launch" : "hold"),
  ]);
  return h("div", { class: "choices", "data-key": `card ${entry.launcher}` }, heading, inHand && aims(ask, entry));
}

export const launch = {
  subject,
  unfinished: (ask) => unplaced(ask.draft),
  warning: (ask) => ask.question.launchers.map((entry) => prospectOf(ask, entry)?.warning).find(Boolean),
  label({ draft, question: { launchers } }) {
    const meant = draft.length ? launchers.filter((entry) => markerOf({ draft }, entry)) : launchers;
    const nouns = new Set(meant.map((entry) => entry.noun));
    const [noun] = nouns.size === 1 ? nouns : [];
    if (!draft.length) return noun === "plasma bolt" ? "Hold plasma bolts" : "Hold missiles";
    return `Launch ${draft.length}${noun ? ` ${noun}${draft.length > 1 ? "s" : ""}` : ""}`;
  },
  controls: (ask) => [
    ask.question.launchers.map((entry, at) => launcherCard(ask, entry, at)),
    ask.question.idle.map((words) => h("small", { class: "muted" }, `${capital(words)}.`)),
  ],
  marks(ask) {
    const [ship, inHand] = [ask.ships[ask.question.ship], launcherInHand(ask)];
    function marked(entry) {
      const [marker, prospect] = [markerOf(ask, entry), prospectOf(ask, entry)];
      if (!marker) return [];
      if (prospect) return flown(prospect, entry.sort, ship.side, entry === inHand);
      const at = [marker.x, marker.y];
      return [
        {
          draw: "zone",
          at,
          later: true,
          ...(entry.loads[0].rays.length ? {} : { radius: entry.radius, inner: entry.inner }),
        },
        { draw: "sight", from: ship.at, at, chosen: true, size: 0.5 },
      ];
    }
    const upwards = [...ask.question.launchers.filter((entry) => entry !== inHand), inHand];
    return [envelope(ship.at, ship.bearing, ship.side, loadOf(ask, inHand)), ...upwards.flatMap(marked)];
  },
  pickPoint: (ask, [x, y]) => place(ask, [launcherInHand(ask)], { x, y }),
};

const steered = (ask) => (ask.current ? ask.seen.prospect : null);

export const steer = {
  unfinished: (ask) => unplaced([ask.draft]),
  warning: (ask) => steered(ask)?.warning,
  label: (ask) => chosenOption(ask)?.label ?? "Fly there",
  controls: (ask) => [
    h("p", { class: "notice", "data-key": "prospect" }, steered(ask)?.note ?? "…"),
    options(ask),
    coordinates("point", ask.draft, ask.set),
  ],
  marks(ask) {
    const { from, bearing, sort } = ask.question;
    const wanted = { draw: "sight", from, at: [ask.draft.x, ask.draft.y], size: 0.5 };
    const way = steered(ask) ? flown(steered(ask), sort, ask.side, true) : [wanted];
    return [envelope(from, bearing, ask.side, ask.question), ...way];
  },
  pickPoint: (ask, [x, y]) => ask.set({ x, y }),
};

const lockedOn = (ask) => ask.question.options.find((option) => option.value?.ship === ask.draft?.ship);

export const lock = {
  subject: (ask) => ask.draft?.ship,
  label: (ask) => lockedOn(ask)?.label ?? "Confirm",
  controls(ask) {
    const picks = lockedOn(ask)?.picks ?? [];
    const onchange = ({ target }) => ask.set({ ship: ask.draft.ship, pick: Number(target.value) });
    const named =
      picks.length > 0 &&
      h(
        "label",
        { class: "assign" },
        h("span", null, "The needle goes for"),
        select(picks, ask.draft.pick, { onchange }),
      );
    return options(ask, lockedOn(ask), named);
  },
  marks: (ask) => [{ draw: "zone", at: ask.question.from, ...ask.question.zone }, ...sights(ask, lockedOn(ask))],
};
