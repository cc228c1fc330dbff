// A sheet as it is being edited. Changes are saved one after another, and none is dropped because a save failed.

import { api } from "./api.js";

const TYPING_PAUSE = 500;
const RETRY_PAUSE = 3000;
const unsaved = new Set();
const idOf = (item) => item.question.id;

addEventListener("beforeunload", (event) => {
  for (const draft of unsaved) draft.flush();
  if (unsaved.size) event.preventDefault();
});

export class Draft {
  #queue = Promise.resolve();
  #typed = new Map(); // fields not yet saved, by question id; the title's key is ""
  #timer;

  /** `show` is called with the sheet after every change, and `report` with the state of saving. */
  constructor(sheet, show, report) {
    Object.assign(this, { sheet, show, report });
  }

  /** Change a question's wording, note or keeping, or with the id "" the sheet's title. */
  edit(id, fields) {
    this.#typed.set(id, { ...this.#typed.get(id), ...fields });
    this.#adopt(this.sheet);
    unsaved.add(this);
    this.report("Saving…");
    this.#saveIn(TYPING_PAUSE);
  }

  /** Save the questions in another order. `change` is given the items as they are when its turn comes. */
  arrange(change) {
    return this.#inTurn(() => this.#put(change(this.sheet.items)));
  }

  /** Ask the service for a change: "swaps" or "questions". */
  post(action, body) {
    return this.#inTurn(async () => {
      if (this.#typed.size) await this.#put(this.sheet.items);
      const { id, revision } = this.sheet;
      this.#adopt(await api("POST", `/sheets/${id}/${action}`, { revision, ...body }));
    });
  }

  /** Save what was typed. Resolves to whether that worked; if the service is away, it is tried again. */
  async flush() {
    try {
      await this.#inTurn(() => this.#typed.size && this.#put(this.sheet.items));
      return true;
    } catch (error) {
      this.report(error.status === 404 ? "Deleted" : "Not saved yet");
      if (error.status === 404) unsaved.delete(this);
      else this.#saveIn(RETRY_PAUSE);
      return false;
    }
  }

  #saveIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), milliseconds);
  }

  #inTurn(step) {
    const done = this.#queue.then(step).catch(async (error) => {
      if (error.status !== 409) throw error;
      // Another window has saved. Lay this window's change over its version.
      this.#adopt(await api("GET", `/sheets/${this.sheet.id}`));
      return step();
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  async #put(items) {
    const sent = new Map(this.#typed);
    const { id, revision, title } = this.sheet;
    const edits = items.map(({ question, ...fields }) => ({ id: question.id, ...fields }));
    const saved = await api("PUT", `/sheets/${id}`, { revision, title, items: edits });
    for (const [key, fields] of sent) if (this.#typed.get(key) === fields) this.#typed.delete(key);
    this.#adopt(saved);
    if (this.#typed.size) return;
    unsaved.delete(this);
    this.report("Saved");
  }

  #adopt(sheet) {
    const items = sheet.items.map((item) => ({ ...item, ...this.#typed.get(idOf(item)) }));
    this.sheet = { ...sheet, ...this.#typed.get(""), items };
    this.show(this.sheet);
  }
}
