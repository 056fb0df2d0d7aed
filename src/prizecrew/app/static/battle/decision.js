// The question in hand: a draft that starts as the suggestion, and the server's preview of what it would do.
// What will be sent is always drawn from the draft. The preview may lag behind it, and is then not shown as its own.

import { h, Refusal, toast } from "../app.js";
import { alert, once } from "../live/controls.js";
import { LookUp } from "../live/lookup.js";
import { ruleButton } from "../log.js";
import { Forethought } from "./forethought.js";
import { FORMS } from "./forms.js";
import { same } from "./parts.js";
import { api, game } from "./seat.js";

function fingerprint(data) {
  let hash = 0;
  for (const letter of JSON.stringify(data)) hash = (Math.imul(hash, 31) + letter.codePointAt(0)) | 0;
  return hash;
}

/** The decision that an input was made for, if that is still the one in hand. */
function still(key) {
  if (game.view.decision?.key !== key) throw new Refusal("the question had changed, so nothing was done");
  return game.view.decision;
}

const say = ({ words }) => words;

async function hint({ key }) {
  const ask = still(key);
  const { answer } = await ask.forethought.hint();
  const agrees = same(answer, ask.draft);
  toast(agrees ? "The admiral would do just the same." : "The admiral's choice is filled in. Change it, or go ahead.");
  ask.restart(answer);
}

game.define({
  edit: { say, play: async ({ key, name, value }) => void (await still(key).form.edits[name](still(key), value)) },
  reset: { say, play: ({ key }) => still(key).restart(still(key).question.suggestion) },
  hint: { say, decides: true, play: hint },
  commit: {
    say,
    decides: true,
    play: ({ key }) => ["answer", { revision: still(key).revision, answer: still(key).draft }],
  },
});

export class Decision {
  #preview = new LookUp(game.redraw);
  forethought = new Forethought(this);

  /** `table` can `inspect` a ship. */
  constructor(table, view) {
    const { question, side, revision, now } = view;
    Object.assign(this, { table, question, side, revision, ships: now.ships, turn: now.turn });
    this.shared = view.mode !== "captain";
    this.form = FORMS[question.form];
    // A draft is kept under the very question that it answers.
    this.key = `ask ${fingerprint([side, now.turn, question])}`;
    this.kept = game.form(this.key, () => ({ draft: this.form.first?.(this) ?? question.suggestion }));
    this.kept.focus ??= this.form.subject?.(this);
  }

  /** The ship that the player is looking at. */
  get focus() {
    return this.kept.focus;
  }

  get changed() {
    return !same(this.draft, this.question.suggestion);
  }

  get draft() {
    return this.kept.draft;
  }

  /** The last preview to have come, and the `answer` and `focus` that it is of. */
  get seen() {
    return this.#preview.found;
  }

  get seenOf() {
    return this.#preview.about;
  }

  /** Whether `seen` is of the draft as it is now. */
  get current() {
    return !this.form.unfinished?.(this) && this.preview().current;
  }

  get fault() {
    return this.form.unfinished?.(this) || this.preview().fault || (this.current && this.seen.fault) || "";
  }

  preview() {
    return this.#preview.ask(`${api}/preview`, { revision: this.revision, answer: this.draft, focus: this.focus });
  }

  set = (draft) => {
    this.kept.draft = draft;
    this.forethought.soon();
    game.redraw();
  };

  /** Take up a whole answer, such as the suggestion. */
  restart(draft) {
    this.form.restart?.(this, draft);
    this.set(draft);
  }

  look(index, draft = this.draft) {
    this.kept.focus = index;
    this.table.inspect(index);
    this.set(draft);
  }

  /** One of the form's `edits`, in its turn. `words` name it if it has to be set aside. */
  edit(name, value, words) {
    game.enter("edit", { key: this.key, name, value, words });
  }

  marks() {
    return this.form.unfinished?.(this) ? [] : this.form.marks(this);
  }

  panel() {
    const { form, question, fault, changed, key } = this;
    const warning = !fault && form.warning?.(this);
    const enter = (name, words) => () => game.enter(name, { key, words });
    const label = (long, short) => [h("span", { class: "long" }, long), h("span", { class: "short" }, short)];
    const minor = (long, short, onclick, press) => once(label(long, short), onclick, { look: "small quiet", press });
    return {
      title: [ruleButton(`${api}/rules`, question.rule), form.title?.(this) ?? question.what],
      words: form.advice?.(this) || question.advice,
      controls: form.controls(this),
      buttons: [
        alert(fault),
        Boolean(warning) && h("p", { class: "notice caution" }, warning),
        h(
          "div",
          { class: "row spread minor" },
          minor("Admiral's hint", "Hint", enter("hint", "the hint"), "h"),
          changed && minor("Back to suggested", "Reset", enter("reset", "Back to suggested")),
          !changed &&
            ((form.delegable?.(this) ?? true)
              ? minor("Accept all this phase", "Accept all", () => game.send("delegate", { revision: this.revision }))
              : h("small", { class: "muted long" }, "As suggested")),
        ),
        once(form.label(this), enter("commit", form.label(this)), {
          id: "commit",
          look: "primary big",
          "data-key": "commit",
          press: "enter",
          disabled: Boolean(fault),
        }),
      ],
    };
  }
}
