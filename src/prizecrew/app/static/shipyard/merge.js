// Joining two devices' edits of one draft.

const isTable = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

const sortedKeys = (_, value) =>
  isTable(value)
    ? Object.fromEntries(
        Object.keys(value)
          .sort()
          .map((name) => [name, value[name]]),
      )
    : value;

export const same = (one, other) => JSON.stringify(one, sortedKeys) === JSON.stringify(other, sortedKeys);

/** Each field goes to whoever changed it, and a list is one field. Where both did, `onclash` chooses.
 *  `saved` is what `mine` was before it was edited. `ours` lists the versions that were not their doing. */
export function merged({ mine, saved, theirs, ours }, onclash, name = "") {
  if (isTable(mine)) {
    const field = (key) =>
      merged(
        {
          mine: mine[key],
          saved: saved[key],
          theirs: theirs[key],
          ours: ours.map((version) => version[key]),
        },
        onclash,
        key,
      );
    const fields = Object.keys({ ...mine, ...theirs }).map((key) => [key, field(key)]);
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  }
  if ([mine, ...ours].some((version) => same(version, theirs))) return mine;
  return same(mine, saved) ? theirs : onclash(mine, theirs, name);
}
