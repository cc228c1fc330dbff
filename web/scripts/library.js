// Adding books, and the shelf of those already added.

import { api, fileForm } from "./api.js";
import { acceptFiles, bookName, byId, count, dismiss, el, handler, pause, toast } from "./page.js";

const CLOTHS = ["#7b2d21", "#1f4e5a", "#3c5233", "#2c3a5e", "#5b2c47", "#6b4a16", "#37332e"];
const STATES = { queued: "Waiting to be read", reading: "Being read…", failed: "Could not be read" };
let shown = "";

export async function showLibrary(signal) {
  document.title = "qgen";
  while (!signal.aborted) {
    const books = await fillShelf();
    if (!books.some((book) => ["queued", "reading"].includes(book.status))) return;
    await pause(1500);
  }
}

async function fillShelf() {
  const q = byId("filter").value;
  const { books, total } = await api("GET", `/books?${new URLSearchParams({ q, limit: 60 })}`);
  const state = JSON.stringify([q, total, books.map((book) => [book.id, book.status])]);
  if (q !== byId("filter").value || state === shown) return books;
  shown = state;
  byId("shelf-section").hidden = !total && !q;
  byId("shelf").replaceChildren(...books.map(cover));
  const more = total > books.length ? `The newest ${books.length} of ${count(total, "book")}. Search for the others.` : "";
  byId("shelf-count").textContent = total ? more : "No book matches.";
  return books;
}

function cover(book) {
  const face = el("div.cover", {}, el("cite", {}, bookName(book)), el("span", {}, book.author));
  face.style.setProperty("--cloth", CLOTHS[parseInt(book.id.slice(0, 6), 16) % CLOTHS.length]);
  return el("li", {}, el("a", { href: `#/${book.id}` }, face, STATES[book.status] ?? count(book.chapters, "chapter")));
}

function saying(message, work) {
  byId("adding").textContent = message;
  return work.finally(() => (byId("adding").textContent = ""));
}

const add = (name, body) => saying(`Opening ${name}…`, api("POST", "/books", body));

async function addAndOpen(name, body) {
  location.hash = `#/${(await add(name, body)).id}`;
}

async function addFiles(files) {
  dismiss();
  if (files.length === 1) return addAndOpen(files[0].name, fileForm(files[0]));
  const failures = [];
  for (const file of files) {
    try {
      await add(file.name, fileForm(file));
    } catch (error) {
      failures.push(error.message);
    }
  }
  dispatchEvent(new Event("hashchange"));
  if (failures.length) toast(failures.join(" "));
}

async function searchGutenberg() {
  const q = byId("gutenberg").elements.q.value.trim();
  const { books, whole } = await api("GET", `/catalogue?${new URLSearchParams({ q })}`);
  const id = Number(q.match(/^(?:pg:?|#)?(\d{1,7})$/i)?.[1]);
  if (id && !books.some((book) => book.id === id)) books.push({ id, title: `Book number ${id}` });
  byId("adding").textContent = `${count(books.length, "book")} found${whole || id ? "" : " among the classics"}.`;
  byId("whole").hidden = whole;
  byId("found").replaceChildren(...books.map(result));
}

function result({ id, title, author }) {
  const onclick = handler(() => addAndOpen(title, { gutenberg: id }));
  const name = el("div", {}, el("cite", {}, title), el("span.soft", {}, author));
  return el("li", {}, name, el("button", { "aria-label": `Add ${title}`, onclick }, "Add"));
}

acceptFiles(byId("drop"), addFiles);
byId("gutenberg").onsubmit = handler(searchGutenberg);
byId("whole").onclick = handler(() => saying("Downloading the catalogue…", api("POST", "/catalogue")).then(searchGutenberg));
byId("filter").oninput = () => fillShelf().catch((error) => toast(error.message));
byId("sample").onclick = handler(async () => {
  await addFiles([new File([await (await fetch("/sample.txt")).blob()], "sample.txt")]);
});
