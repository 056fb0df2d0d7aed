// The question in hand: a draft that starts as the suggestion, and the server's preview of what it would do.

import { $, act, capital, fill, h, post, Refusal, toast } from "../app.js";
import { ruleButton } from "../log.js";
import { FORMS } from "./forms.js";

const DRAFTS_KEPT = 40;

/** Drafts outlast a reload and an undo. Each is kept under the very question that it answers. */
function drafts(api, change) {
  const kept = JSON.parse(sessionStorage.getItem(api) ?? "[]");
  if (change) sessionStorage.setItem(api, JSON.stringify([change, ...kept.filter(([key]) => key !== change[0])].slice(0, DRAFTS_KEPT)));
  return new Map(kept);
}

function fingerprint(data) {
  let hash = 0;
  for (const letter of JSON.stringify(data)) hash = (Math.imul(hash, 31) + letter.codePointAt(0)) | 0;
  return hash;
}

/** A second click, or a held key, must not answer whatever question comes next. */
export const once = (action) => (event) => event.detail > 1 || action();

export class Decision {
  previews = 0;

  /** `table` has the game's `api` and `view`, and can `send` an action, `inspect` a ship and `remark` the map. */
  constructor(table) {
    const { view } = table;
    Object.assign(this, { table, question: view.question, ships: view.now.ships, side: view.side, revision: view.revision });
    this.shared = view.mode !== "captain";
    this.inspect = (index) => table.inspect(index);
    this.form = FORMS[this.question.form];
    this.key = fingerprint([view.side, view.now.turn, this.question]);
    const kept = drafts(table.api);
    this.draft = kept.has(this.key) ? kept.get(this.key) : this.question.suggestion;
    this.focus = this.form.subject?.(this);
  }

  set = (draft) => {
    this.draft = draft;
    drafts(this.table.api, [this.key, draft]);
    return this.preview();
  };

  look(index, draft = this.draft) {
    this.focus = index;
    this.inspect(index);
    return this.set(draft);
  }

  async preview() {
    const [{ table }, number] = [this, ++this.previews];
    try {
      const seen = await post(`${table.api}/preview`, { revision: this.revision, answer: this.draft, focus: this.focus });
      if (number !== this.previews || table.decision !== this) return;
      this.seen = seen;
      table.present();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 409) await table.refresh();
      else toast(error.message, "bad");
    }
  }

  commit = () => this.table.send("answer", { revision: this.revision, answer: this.draft });

  hint = () => act(async () => {
    const { answer } = await post(`${this.table.api}/hint`, { revision: this.revision });
    const agrees = JSON.stringify(answer) === JSON.stringify(this.draft);
    toast(agrees ? "The admiral would do just the same." : "The admiral's choice is filled in. Change it, or go ahead.");
    $("#order")?.blur();
    await this.set(answer);
  }, () => this.table.refresh());

  marks() {
    return this.seen ? this.form.marks(this) : [];
  }

  render() {
    const { form, question, seen, table } = this;
    fill($("#asking"),
      h("h2", null, ruleButton(`${table.api}/rules`, question.rule), form.title?.(this) ?? question.what),
      question.advice ? h("p", { class: "muted" }, question.advice) : null);
    if (this.typedFor !== this.focus || !$("#typed").hasChildNodes()) fill($("#typed"), form.typed?.(this));
    this.typedFor = this.focus;
    fill($("#controls"), form.controls(this));
    const changed = JSON.stringify(this.draft) !== JSON.stringify(question.suggestion);
    const minor = (key, onclick, ...label) => h("button", { class: "small quiet", "data-key": key, onclick }, label);
    fill($("#committing"),
      seen.fault ? h("p", { class: "notice bad", role: "alert" }, capital(seen.fault)) : null,
      h("div", { class: "row spread" },
        minor("hint", this.hint, "Admiral's hint ", h("kbd", null, "H")),
        changed ? minor("reset", () => this.set(question.suggestion), "Back to suggested")
          : (form.delegable?.(this) ?? true)
            ? minor("delegate", once(() => table.send("delegate", { revision: this.revision })), "Accept all this phase")
            : h("small", { class: "muted" }, "As suggested")),
      h("button", { id: "commit", class: "primary big", "data-key": "commit", disabled: Boolean(seen.fault), onclick: once(this.commit) },
        form.label(this)));
  }
}
