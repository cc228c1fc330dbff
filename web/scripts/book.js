// One book: waiting for it, its map, the choice of chapters, and its saved sheets.

import { api } from "./api.js";
import { drawMap } from "./map.js";
import { bookName, byId, chapterName, count, el, handler, pause, plainName } from "./page.js";
import { closeSheet, openSheet } from "./sheet.js";

const choice = byId("choice");
const { from, to, n, about, level, your_turn, include_slurs, make } = choice.elements;
let current = null; // { book, chapters, map }, once it is ready

export async function showBook(id, sheetId, signal) {
  closeSheet();
  if (current?.book.id !== id) {
    current = null;
    byId("ready").hidden = true;
    const book = await waitFor(id, signal);
    if (!book) return;
    const [{ chapters }, { figures }] = await Promise.all(["chapters", "figures"].map((part) => api("GET", `/books/${id}/${part}`)));
    signal.throwIfAborted();
    current = { book, chapters, map: drawMap(chapters, figures, choose) };
    byId("facts").append(` · ${count(figures.length, "figure")}`);
    for (const select of [from, to]) select.replaceChildren(...chapters.map((c) => new Option(chapterName(c), c.number)));
    choose(1, chapters.length);
  }
  const { sheets } = await api("GET", `/books/${id}/sheets`);
  const open = sheetId ?? sheets[0]?.id;
  const sheet = open && (await api("GET", `/sheets/${open}`));
  signal.throwIfAborted();
  if (sheet && sheet.book !== id) return location.replace(`#/${sheet.book}/${sheet.id}`);
  document.title = `${bookName(current.book)} · qgen`;
  byId("ready").hidden = byId("discuss").hidden = false;
  listSheets(sheets, open);
  current.map.pin([]);
  make.textContent = sheet ? "Make a new sheet" : "Make a sheet";
  if (!sheet) return;
  const { request } = sheet;
  choose(request.chapters[0], request.chapters.at(-1));
  [n.value, about.value, level.value] = [request.n, request.about, request.level];
  [your_turn.checked, include_slurs.checked] = [request.your_turn, request.include_slurs];
  openSheet(sheet, current.chapters, ({ title, items }) => {
    current?.map.pin(items.map((item) => item.question));
    Object.assign(sheets.find((each) => each.id === open) ?? {}, { title, questions: items.length });
    listSheets(sheets, open);
  });
  if (document.activeElement === make) byId("sheet").querySelector(".card")?.scrollIntoView({ block: "nearest" });
}

async function waitFor(id, signal) {
  for (let first = true; ; first = false) {
    const book = await api("GET", `/books/${id}`).catch((error) => (error.status || first ? Promise.reject(error) : null));
    signal.throwIfAborted();
    if (first) introduce(book);
    if (book) {
      const stages = { queued: "Waiting to be read…", failed: `This book could not be read: ${book.error}` };
      byId("stage").textContent = stages[book.status] ?? `${book.stage ?? "Reading"}…`;
      byId("waiting").hidden = book.status === "ready";
      byId("progress").hidden = book.status === "failed";
      byId("progress").value = book.progress;
      if (["ready", "failed"].includes(book.status)) return book.status === "ready" && book;
    }
    await pause(500);
  }
}

function introduce(book) {
  const facts = [book.author, count(book.chapters, "chapter"), count(book.words, "word")];
  byId("title").textContent = bookName(book);
  byId("title").focus();
  byId("facts").textContent = facts.filter(Boolean).join(" · ");
  Object.assign(byId("discuss"), { href: `/reader?book=${book.id}`, hidden: true });
  byId("delete-book").onclick = handler(async () => {
    if (!confirm(`Delete “${bookName(book)}”, with its sheets and every reader’s place in it?`)) return;
    await api("DELETE", `/books/${book.id}`);
    current = null;
    location.hash = "#/";
  });
}

function choose(first, last) {
  [from.value, to.value] = [first, last];
  current.map.shade(first, last);
}

function listSheets(sheets, open) {
  const links = sheets.map(({ id, title, questions }) => {
    const link = el("a", { href: `#/${current.book.id}/${id}` }, `${title || "Untitled"} (${questions})`);
    if (id === open) link.ariaCurrent = "page";
    return link;
  });
  byId("saved").replaceChildren(...(links.length > 1 ? ["Saved sheets", ...links] : []));
}

function sheetTitle(first, last) {
  const { book, chapters } = current;
  if (last - first + 1 === chapters.length) return bookName(book);
  const names = [...new Set([first, last])].map((number) => plainName(chapters[number - 1]));
  return names.join(" to ").replace(/^Chapter (\d+) to Chapter/, "Chapters $1 to");
}

from.onchange = () => choose(+from.value, Math.max(from.value, to.value));
to.onchange = () => choose(Math.min(from.value, to.value), +to.value);
choice.onsubmit = handler(async () => {
  const sheet = await api("POST", `/books/${current.book.id}/sheets`, {
    title: sheetTitle(+from.value, +to.value).slice(0, 200),
    chapters: `${from.value}-${to.value}`,
    n: n.valueAsNumber,
    about: about.value,
    level: level.value,
    your_turn: your_turn.checked,
    include_slurs: include_slurs.checked,
  });
  location.hash = `#/${sheet.book}/${sheet.id}`;
});
