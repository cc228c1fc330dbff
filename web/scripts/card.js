// One question beside its passage.

import { el, handler, icon } from "./page.js";
import { paragraphs } from "./passage.js";

const KINDS = { metaphor: "Metaphor", simile: "Simile", personification: "Personification", passage: "Your choice", your_turn: "Your turn" };

/** `actions` has edit(fields), swap(), move(step) and remove(). */
export function makeCard(question, actions) {
  const button = (name, text, onclick) => el("button.quiet", { onclick }, icon(name), text);
  const square = (name, title, onclick) => el("button.quiet.square", { title, "aria-label": title, onclick }, icon(name));
  const reword = () => actions.edit({ wording: wording.value === question.text ? null : wording.value });

  const number = el("span.number");
  const wording = el("textarea.wording", { rows: 3, maxLength: 2000, oninput: reword });
  const edit = button("reword", "Reword", () => {
    wording.focus();
    wording.setSelectionRange(wording.value.length, wording.value.length);
  });
  const restore = el("button.link.restore", {}, "Back to the original wording");
  restore.onclick = () => {
    actions.edit({ wording: null });
    wording.focus();
  };
  const note = el("textarea", { rows: 2, maxLength: 10000, oninput: () => actions.edit({ note: note.value }) });
  const noteField = el("label.field.note", { hidden: true }, "Your note, for the guide", note);
  const keep = button("keep", "Keep", () => actions.edit({ kept: keep.ariaPressed !== "true" }));
  const swap = button("swap", "Swap", handler(actions.swap));
  const annotate = button("note", "Note", () => {
    noteField.hidden = false;
    note.focus();
  });
  const up = square("up", "Move up", handler(() => actions.move(-1)));
  const down = square("down", "Move down", handler(() => actions.move(1)));
  const remove = square("close", "Remove", handler(actions.remove));
  up.classList.add("push");

  const asking = el(
    "div",
    {},
    el("div.heading-row", {}, el("p.tag", {}, number, KINDS[question.kind] ?? "Story"), edit),
    wording,
    restore,
    el("ul.follow-ups", { "aria-label": "Follow-ups" }, question.follow_ups.map((text) => el("li", {}, text))),
    noteField,
    el("div.actions", {}, keep, swap, annotate, up, down, remove),
  );
  const element = el("li.panel.card", { "data-kind": question.kind }, source(question), asking);

  function update(item, place) {
    number.textContent = place;
    wording.ariaLabel = `Question ${place}`;
    if (document.activeElement !== wording) wording.value = item.wording ?? question.text;
    if (document.activeElement !== note) note.value = item.note;
    restore.hidden = item.wording === null;
    noteField.hidden &&= !item.note;
    keep.ariaPressed = item.kept;
    element.classList.toggle("kept", item.kept);
  }

  return { element, update, focus: () => swap.focus() };
}

function source({ chapter_title, place, passage, quote, quote_start, earlier, glosses, sensitive }) {
  const where = chapter_title && place ? `${chapter_title.replace(/\.$/, "")} (${place})` : chapter_title || place || "The passage";
  return el(
    "div.source",
    {},
    earlier && [
      el("h2", {}, ["Earlier", earlier.chapter_title].filter(Boolean).join(", in ")),
      el("blockquote", {}, paragraphs(earlier.text, earlier.quote_start, earlier.quote_end)),
    ],
    el("h2", {}, where[0].toUpperCase() + where.slice(1)),
    el("blockquote", {}, paragraphs(passage, quote_start, quote_start + [...quote].length)),
    glosses.map(({ word, meaning }) => el("p.aside", {}, el("dfn", {}, word), `: ${meaning}`)),
    sensitive && el("p.aside", {}, "This passage touches on death or cruelty."),
  );
}
