// The book's own words on the page: its _italics_ as italics, and the quote marked.

import { el } from "./page.js";

const ITALIC = /(?<![\p{L}\p{N}_])_(?=[^\s_])([^_\n]+)(?<=\S)_(?!_)/gu;

/** A text, with the first occurrence of `quote` marked. */
export function styled(text, quote = "") {
  const start = text.indexOf(quote);
  return start < 0 ? runs(text, 0, 0) : runs(text, start, start + quote.length);
}

/** A passage's paragraphs. The service counts `start` and `end` in code points, and JavaScript in UTF-16 units. */
export function paragraphs(text, start, end) {
  let [from, to] = [start, end].map((place) => [...text].slice(0, place).join("").length);
  return text.split("\n\n").map((paragraph) => {
    const element = el("p", {}, runs(paragraph, from, to));
    [from, to] = [from, to].map((place) => place - paragraph.length - 2);
    return element;
  });
}

function runs(text, from, to) {
  let offset = 0;
  return text.split(ITALIC).flatMap((part, index) => {
    const italic = index % 2;
    const [start, end] = [from, to].map((place) => Math.max(0, place - offset - italic));
    const marked = part.slice(start, end);
    const pieces = [part.slice(0, start), marked && el("mark", {}, marked), part.slice(end)];
    offset += part.length + 2 * italic;
    return italic ? el("i", {}, pieces) : pieces;
  });
}
