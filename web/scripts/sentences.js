// The dialog in which a teacher points at any sentence of the book.

import { api } from "./api.js";
import { byId, chapterName, el, toast } from "./page.js";
import { styled } from "./passage.js";

const [dialog, select, prose] = ["text", "text-chapter", "prose"].map(byId);
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** Resolves to the start of the chosen sentence, or null. Only the sheet's own chapters are offered. */
export async function pickSentence(book, chapters, numbers) {
  select.replaceChildren(...numbers.map((number) => new Option(chapterName(chapters[number - 1]), number)));
  select.onchange = () => showChapter(book).catch((error) => toast(error.message));
  await showChapter(book);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  return dialog.returnValue ? Number(dialog.returnValue) : null;
}

async function showChapter(book) {
  const { number, paragraphs } = await api("GET", `/books/${book}/chapters/${select.value}`);
  if (number !== Number(select.value)) return;
  const sentence = ({ start, text, figure }) =>
    el(figure ? "span.figure" : "span", { role: "button", tabIndex: -1, onclick: () => dialog.close(start) }, styled(text));
  prose.replaceChildren(...paragraphs.map((each) => el("p", {}, each.flatMap((one) => [sentence(one), " "]))));
  prose.querySelector("span").tabIndex = 0;
  prose.scrollTop = 0;
}

// A chapter has hundreds of sentences, so they share one stop of the Tab key.
prose.onkeydown = (event) => {
  const all = [...prose.querySelectorAll("span")];
  const next = all[all.indexOf(event.target) + STEPS[event.key]];
  if (next) {
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  } else if (["Enter", " "].includes(event.key)) event.target.click();
  else return;
  event.preventDefault();
};
