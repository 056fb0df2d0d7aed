// The page of one saved ship or crew.
import { fill, get, h, post, toast } from "../app.js";
import { kept, whenSubmitted } from "../starting.js";
import { field, id, main } from "../tools.js";
import { crewFields, shipFields } from "./ship-form.js";

const url = `/api/tractor/saved/${id}`;

function draw({ kind, fields: stored, summary, revision }) {
  const { fields } = kept(`revision ${revision}`, { fields: stored });
  const send = async (mend) => {
    draw(await post(url, { revision, fields, mend }));
    toast(mend ? "Mended and saved." : "Saved.");
  };
  const name = h("input", { value: fields.name, oninput: ({ target }) => (fields.name = target.value) });
  const form = h(
    "form",
    { class: "stack" },
    h(
      "div",
      { class: "panel stack" },
      kind === "ship" ? shipFields(fields) : [field("Name", name), crewFields(fields)],
    ),
    h(
      "div",
      { class: "row" },
      h("button", { type: "button", onclick: () => attempt(() => send(true)) }, "Mend everything"),
      kind === "ship" && h("a", { class: "button", href: `${url}/card` }, "Print its card"),
    ),
    h("small", { class: "muted" }, "Mending restores Power, wounds and Bennies. The home page exports and deletes."),
    h("div", { class: "dock" }, h("button", { class: "primary big" }, "Save")),
  );
  const attempt = whenSubmitted(form, [], () => send(false));
  fill(main, h("h1", null, stored.name), h("p", { class: "lead" }, summary), form);
}

draw(await get(url));
