// The reader's page: choosing a book and a place, then the discussion.

import { api } from "./api.js";
import { bookName, byId, el, handler, plainName, toast } from "./page.js";
import { styled } from "./passage.js";
import { hush, speak, whenVoiced } from "./voice.js";

const [opening, reply, aloud] = ["opening", "reply", "aloud"].map(byId);
const { reader, book, through, your_turn } = opening.elements;
const INVITATION = byId("heading").textContent;
let discussion = null; // { id, turn }
let placeChosen = false; // by the reader, not recalled

const readerPath = () => `/readers/${encodeURIComponent(reader.value.trim())}`;

async function offerBooks() {
  sessionStorage.removeItem("visit");
  const wanted = new URLSearchParams(location.search).get("book");
  const { books } = await api("GET", "/books?status=ready&limit=500");
  if (wanted && !books.some(({ id }) => id === wanted)) {
    await api("GET", `/books/${encodeURIComponent(wanted)}`).then((one) => books.push(one), () => {});
  }
  books.sort((a, b) => bookName(a).localeCompare(bookName(b)));
  const chosen = book.value || wanted;
  book.replaceChildren(...books.map((each) => new Option(bookName(each), each.id, false, each.id === chosen)));
  if (books.length) await offerChapters();
  byId("heading").textContent = INVITATION;
  byId("talk").hidden = true;
  byId("no-books").hidden = books.length > 0;
  opening.hidden = !books.length;
}

async function offerChapters() {
  const id = book.value;
  const { chapters } = await api("GET", `/books/${id}/chapters`);
  if (id !== book.value) return;
  placeChosen = false;
  // A title such as "The Death of the King" would give the story away.
  through.replaceChildren(new Option("Choose…", ""), ...chapters.map((each) => new Option(plainName(each), each.number)));
  await recallPlace();
}

async function recallPlace() {
  const { places = [] } = reader.value.trim() ? await api("GET", readerPath()) : {};
  if (!placeChosen) through.value = places.find((place) => place.book === book.value)?.through ?? "";
  byId("forget").hidden = !places.length;
}

function show(next, title) {
  const { lines, question, done, distress, say } = (discussion = next).turn;
  const shown = lines.map(({ role, text }) =>
    role === "passage" ? el("blockquote.passage", {}, styled(text, question?.quote)) : el(`p.${role}`, {}, text),
  );
  if (question?.short_passage && !done && !distress && !lines.some(({ role }) => role === "passage")) {
    const reminder = styled(question.short_passage, question.quote);
    shown.unshift(el("blockquote.passage.reminder", { "aria-hidden": true }, reminder));
  }
  if (title) byId("heading").textContent = title;
  opening.hidden = true;
  byId("talk").hidden = false;
  byId("turn").replaceChildren(...shown);
  byId("turn").classList.toggle("distress", distress);
  [reply.hidden, byId("again").hidden] = [done, !done];
  (done ? byId("again") : reply.elements.said).focus({ preventScroll: true });
  byId("talk").scrollIntoView({ block: "nearest" });
  if (aloud.ariaPressed === "true") speak(say);
}

async function say(said, typed) {
  const path = `/discussions/${discussion.id}`;
  const next = await api("POST", `${path}/turns`, { after: discussion.turn.number, said }).catch(async (error) => {
    if (error.status === 404) await offerBooks();
    if (error.status === 409) show(await api("GET", path));
    throw error;
  });
  byId("heard").textContent = typed ? said : "";
  if (typed) reply.reset();
  show(next);
}

function resize(step) {
  const scale = Math.min(1.75, Math.max(0.85, Number(localStorage.scale ?? 1) + step));
  document.querySelector("main").style.setProperty("--scale", (localStorage.scale = scale));
}

const answer = handler((event) => {
  const asked = event.target.dataset.say;
  return say(asked ?? reply.elements.said.value.trim(), !asked);
});
reply.onsubmit = answer;
for (const button of reply.querySelectorAll("[data-say]")) button.onclick = answer;
reply.elements.said.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  reply.requestSubmit();
};

book.onchange = () => offerChapters().catch((error) => toast(error.message));
reader.onchange = () => recallPlace().catch((error) => toast(error.message));
through.onchange = () => (placeChosen = true);
opening.onsubmit = handler(async () => {
  const title = book.selectedOptions[0].text;
  const visit = { book: book.value, reader: reader.value.trim(), through: +through.value, your_turn: your_turn.checked };
  const started = await api("POST", "/discussions", visit);
  sessionStorage.visit = JSON.stringify({ id: started.id, book: visit.book, title });
  byId("heard").textContent = "";
  show(started, title);
});
byId("again").onclick = handler(offerBooks);
byId("forget").onclick = handler(async () => {
  if (!confirm(`Forget ${reader.value.trim()}’s place in every book, and all that was asked?`)) return;
  await api("DELETE", readerPath());
  opening.reset();
  await offerChapters();
  toast("You have been forgotten.");
});
byId("smaller").onclick = () => resize(-0.15);
byId("larger").onclick = () => resize(0.15);
aloud.onclick = () => {
  localStorage.aloud = aloud.ariaPressed = aloud.ariaPressed !== "true";
  if (aloud.ariaPressed === "true" && !byId("talk").hidden) speak(discussion.turn.say);
  else hush();
};

aloud.ariaPressed = localStorage.aloud ?? false;
whenVoiced(() => (aloud.hidden = false));
resize(0);
handler(async () => {
  const visit = JSON.parse(sessionStorage.visit ?? "null");
  const same = visit && [null, visit.book].includes(new URLSearchParams(location.search).get("book"));
  const resumed = same && (await api("GET", `/discussions/${visit.id}`).catch(() => null));
  await (resumed && !resumed.turn.done ? show(resumed, visit.title) : offerBooks());
})();
