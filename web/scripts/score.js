// The page that scores metaphors.

import { api, call, fileForm } from "./api.js";
import { acceptFiles, byId, count, el, handler, percent, saveFile } from "./page.js";

const { prompt, responses } = byId("answers").elements;
const signed = new Intl.NumberFormat("en", { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: "exceptZero" });
const written = (score) => signed.format(score).replace("-", "−");

async function scoring(work) {
  byId("status").textContent = "Scoring…";
  byId("scores").replaceChildren();
  let outcome = "Nothing was scored.";
  try {
    outcome = await work();
  } finally {
    byId("status").textContent = outcome;
  }
}

async function scoreLines() {
  const lines = responses.value.split("\n").map((line) => line.trim()).filter(Boolean);
  if (!lines.length) throw new Error("Write at least one answer.");
  const answers = lines.map((response) => ({ prompt: prompt.value, response }));
  const { scores, flags } = await api("POST", "/scores", { answers });
  const lowest = Math.min(-2, ...scores.map((score) => score.creativity_low));
  const highest = Math.max(2, ...scores.map((score) => score.creativity_high));
  const along = (score) => (score - lowest) / (highest - lowest);
  byId("scores").replaceChildren(...scores.map((score, index) => row(lines[index], score, flags, along)));
  return `${count(scores.length, "answer")} scored. 0 is average. A panel’s rating would fall in the bar about 4 times in 5.`;
}

function row(text, { creativity, creativity_low: low, creativity_high: high, flag }, flags, along) {
  const answer = el("div.answer", {}, text, flag && el("span.flag", {}, flags[flag]));
  if (creativity === null) return el("li", {}, answer);
  const scale = el(
    "div.scale",
    { "aria-hidden": true },
    el("i.zero", { style: { left: percent(along(0)) } }),
    el("i.range", { style: { left: percent(along(low)), width: percent(along(high) - along(low)) } }),
    el("i.point", { style: { left: percent(along(creativity)) } }),
  );
  const value = el("div.value", {}, el("b", {}, written(creativity)), el("small", {}, `${written(low)} to ${written(high)}`));
  return el("li", {}, answer, scale, value);
}

async function scoreFile(file) {
  const format = /\.xlsx$/i.test(file.name) ? "xlsx" : "csv";
  const query = new URLSearchParams({ format, prompt: prompt.value.trim() });
  const response = await call("POST", `/scores/table?${query}`, fileForm(file));
  const name = `${file.name.replace(/\.\w+$/, "")}-scored.${format}`;
  saveFile(URL.createObjectURL(await response.blob()), name);
  return `${name} has been downloaded.`;
}

byId("answers").onsubmit = handler(() => scoring(scoreLines));
acceptFiles(byId("drop"), ([file]) => scoring(() => scoreFile(file)));
