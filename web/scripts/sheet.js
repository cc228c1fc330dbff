// The open sheet: its cards, and printing and downloading it.

import { api } from "./api.js";
import { makeCard } from "./card.js";
import { Draft } from "./draft.js";
import { byId, count, el, handler, saveFile, toast } from "./page.js";
import { pickSentence } from "./sentences.js";

const list = byId("cards");
let open = null; // { draft, chapters, cards }

export function closeSheet() {
  open?.draft.flush();
  open = null;
  byId("sheet").hidden = true;
}

export function openSheet(sheet, chapters, changed) {
  const show = (next) => {
    if (open?.draft !== draft) return;
    draw(next);
    changed(next);
  };
  const draft = new Draft(sheet, show, (state) => (byId("saving").textContent = state));
  open = { draft, chapters, cards: new Map() };
  list.replaceChildren();
  byId("sheet").hidden = false;
  draft.report("Saved");
  show(sheet);
}

function draw({ title, items, notices }) {
  if (document.activeElement !== byId("sheet-title")) byId("sheet-title").value = title;
  const messages = notices.map(({ message }) => message.replace("--include-slurs", "“Include passages with slurs”"));
  if (messages.join("") !== byId("notices").textContent) byId("notices").replaceChildren(...messages.map((m) => el("p", {}, m)));
  const elements = items.map((item, index) => {
    const { id } = item.question;
    if (!open.cards.has(id)) open.cards.set(id, makeCard(item.question, actionsOn(id)));
    open.cards.get(id).update(item, index + 1);
    return open.cards.get(id).element;
  });
  if (elements.length === list.children.length && elements.every((element, i) => element === list.children[i])) return;
  const focused = document.activeElement;
  list.replaceChildren(...elements);
  focused?.focus();
}

function actionsOn(id) {
  const { draft } = open;
  const placeIn = (items) => items.findIndex((item) => item.question.id === id);
  return {
    edit: (fields) => draft.edit(id, fields),
    swap: () => swap([id]),
    move: (step) =>
      draft.arrange((items) => {
        const place = placeIn(items);
        return items[place] && items[place + step] ? items.with(place, items[place + step]).with(place + step, items[place]) : items;
      }),
    async remove() {
      const place = placeIn(draft.sheet.items);
      const removed = draft.sheet.items[place];
      await draft.arrange((items) => items.filter((item) => item.question.id !== id));
      (open.cards.get(draft.sheet.items[place]?.question.id) ?? byId("another")).focus();
      toast("Question removed.", handler(() => draft.arrange((items) => items.toSpliced(place, 0, removed))));
    },
  };
}

/** Ask for new questions, and lead the eye and the keyboard to the first. Resolves to the ids of the new ones. */
async function bringIn(action, body) {
  const { draft, cards } = open;
  const ids = () => draft.sheet.items.map((item) => item.question.id);
  const before = new Set(ids());
  await draft.post(action, body);
  const arrived = ids().filter((id) => !before.has(id));
  for (const id of arrived) cards.get(id)?.element.classList.add("fresh");
  cards.get(arrived[0])?.focus();
  if (!arrived.length) toast(draft.sheet.notices[0]?.message ?? "Nothing was added.");
  return arrived;
}

async function swap(questions) {
  const { draft } = open;
  const before = draft.sheet.items;
  const arrived = await bringIn("swaps", { questions });
  const old = new Map(draft.sheet.items.map((item, index) => [item.question.id, before[index]]));
  const back = (item) => (arrived.includes(item.question.id) ? old.get(item.question.id) : item);
  const undo = handler(() => draft.arrange((items) => items.map(back)));
  if (arrived.length) toast(`${count(arrived.length, "question")} swapped.`, undo);
}

async function fileAddress(format, guide) {
  if (!(await open.draft.flush())) throw new Error("The latest changes could not be saved, so they would be missing.");
  const query = new URLSearchParams({ format, guide, large_print: byId("large-print").checked });
  return `/api/v1/sheets/${open.draft.sheet.id}/file?${query}`;
}

async function print(guide) {
  const src = await fileAddress("html", guide);
  const frame = el("iframe", { id: "printer", title: "The sheet to print", tabIndex: -1, src });
  frame.onload = () => frame.contentWindow.print();
  byId("printer")?.remove();
  document.body.append(frame);
}

byId("sheet-title").oninput = (event) => open.draft.edit("", { title: event.target.value });
byId("another").onclick = handler(() => bringIn("questions", {}));
byId("print-handout").onclick = handler(() => print(false));
byId("print-guide").onclick = handler(() => print(true));
byId("open-download").onclick = () => byId("download").showModal();
byId("download").querySelector(".primary").onclick = handler(async (event) => {
  const { format, guide } = event.target.form.elements;
  saveFile(await fileAddress(format.value, guide.value));
});
byId("open-text").onclick = handler(async () => {
  const { book, request } = open.draft.sheet;
  const sentence = await pickSentence(book, open.chapters, request.chapters);
  if (sentence !== null) await bringIn("questions", { sentence });
});
byId("swap-rest").onclick = handler(async () => {
  const touched = ({ kept, wording, note, question }) => kept || wording || note || question.kind === "your_turn";
  const rest = open.draft.sheet.items.filter((item) => !touched(item));
  if (!rest.length) return toast("Every question is kept, reworded or has a note.");
  await swap(rest.map((item) => item.question.id));
});
byId("delete-sheet").onclick = handler(async () => {
  const { id, book, title } = open.draft.sheet;
  if (!confirm(`Delete the sheet “${title}”?`)) return;
  await api("DELETE", `/sheets/${id}`);
  history.replaceState(null, "", `#/${book}`);
  dispatchEvent(new Event("hashchange"));
});
