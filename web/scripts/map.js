// The map of a book: a band for each chapter, as wide as it is long, and a stem for each figure, as tall as it is fresh.

import { byId, chapterName, count, el, percent } from "./page.js";
import { styled } from "./passage.js";

const HINT = "Taller is fresher. Point at a figure to read it, or drag across chapters to choose them.";
const DENSE = 150; // figures

export function drawMap(chapters, figures, choose) {
  const [map, caption] = [byId("map"), byId("map-caption")];
  const [freshest, plainest] = [figures[0]?.novelty, figures.at(-1)?.novelty];
  const plots = chapters.map(() => el("div.plot"));
  const stems = figures.map((figure) => {
    const height = 0.14 + (0.72 * (figure.novelty - plainest)) / (freshest - plainest || 1);
    const style = { left: percent(figure.position), height: percent(height) };
    return { figure, stem: plots[figure.chapter - 1].appendChild(el("i.stem", { "data-kind": figure.kind, style })) };
  });
  const bands = chapters.map((chapter, index) => {
    const names = [el("span.short", {}, chapter.label.replace(/^(\p{L})\p{L}+ (?=\d)/u, "$1")), el("span.long", {}, chapterName(chapter))];
    return el("div.band", { style: { flexGrow: chapter.words } }, plots[index], names);
  });
  map.replaceChildren(...bands);
  map.classList.toggle("dense", figures.length > DENSE);
  map.ariaLabel = `A map of ${count(figures.length, "figure")} in ${count(chapters.length, "chapter")}`;

  const chapterAt = (x) => bands.findIndex((band) => x < band.getBoundingClientRect().right) + 1 || bands.length;
  let anchor = null;
  let near = null;

  function describe(event) {
    const chapter = event && chapterAt(event.clientX);
    const distance = ({ stem }) => {
      const { left, top } = stem.getBoundingClientRect();
      return Math.hypot(left - event.clientX, top - event.clientY);
    };
    near?.stem.classList.remove("near");
    const candidates = stems.filter(({ figure }) => figure.chapter === chapter);
    near = candidates.reduce((best, each) => (best && distance(best) <= distance(each) ? best : each), null);
    near?.stem.classList.add("near");
    const quote = near ? [el("q", {}, styled(near.figure.quote)), " · "] : [];
    caption.replaceChildren(...quote, chapter ? chapterName(chapters[chapter - 1]) : HINT);
  }

  function drag(event) {
    const chapter = chapterAt(event.clientX);
    if (anchor) choose(Math.min(anchor, chapter), Math.max(anchor, chapter));
    describe(event);
  }

  map.onpointerdown = (event) => {
    anchor = chapterAt(event.clientX);
    map.setPointerCapture(event.pointerId);
  };
  map.onpointermove = drag;
  map.onpointerup = drag;
  map.onlostpointercapture = () => (anchor = null);
  map.onpointerleave = (event) => event.pointerType === "touch" || describe(null);
  describe(null);

  return {
    shade(first, last) {
      bands.forEach((band, index) => band.classList.toggle("chosen", first <= index + 1 && index + 1 <= last));
    },
    /** Number the figures that these questions ask about. */
    pin(questions) {
      const key = ({ chapter, sentence }) => `${chapter} ${sentence}`;
      const numbers = new Map(questions.map((question, index) => [question.novelty && key(question), index + 1]));
      for (const { figure, stem } of stems) {
        if (numbers.has(key(figure))) stem.dataset.number = numbers.get(key(figure));
        else delete stem.dataset.number;
      }
    },
  };
}
