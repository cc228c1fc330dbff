// Building elements, and the few behaviours that every page shares. Text only ever enters a page as text.

export const byId = (id) => document.getElementById(id);

/** el("p.soft", { onclick }, "text", child). Names with a hyphen are attributes; the rest are properties. */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "style") Object.assign(element.style, value);
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `/static/icons.svg#${name}`);
  svg.append(use);
  return svg;
}

export const count = (n, noun) => `${n.toLocaleString("en")}\u00a0${noun}${n === 1 ? "" : "s"}`;
export const percent = (share) => `${100 * share}%`;
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const bookName = (book) => book.title ?? book.name.replace(/(?<=.)\.\w+$/, "").replaceAll("_", " ");
export const chapterName = (chapter) => chapter.title || `Part ${chapter.number}`;

/** A chapter by its number alone: "Chapter 5", "Part 2, chapter 5" or "Letter 1". */
export const plainName = ({ label }) => label.replace(/^(\d+)\.(?=\d)/, "Part $1, chapter ").replace(/^(?=\d)/, "Chapter ");

const toasts = document.body.appendChild(el("div", { id: "toast", role: "alert" }));
export const dismiss = () => toasts.replaceChildren();

/** Show a message until it is dismissed or replaced. With `undo`, offer that too. */
export function toast(message, undo) {
  const close = el("button.square", { "aria-label": "Dismiss", onclick: dismiss }, icon("close"));
  const offer = undo && el("button.link", { onclick: undo }, "Undo");
  toasts.replaceChildren(el("div", {}, el("span", {}, message), offer, close));
}

/** An event handler that shows its failure, and ignores a second press while it runs. */
export function handler(action) {
  let busy = false;
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    if (busy) return;
    const button = event?.submitter ?? event?.target?.closest?.("button");
    busy = true;
    dismiss();
    button?.setAttribute("aria-busy", "true");
    try {
      await action(event);
    } catch (error) {
      toast(error.message);
    } finally {
      busy = false;
      button?.removeAttribute("aria-busy");
    }
  };
}

/** Call `take` with the files that are chosen in the zone's input, or dropped anywhere while the zone shows. */
export function acceptFiles(zone, take) {
  const input = zone.querySelector("input");
  const taken = (files) => take(files).catch((error) => toast(error.message));
  input.onchange = () => {
    taken([...input.files]);
    input.value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop" && zone.offsetParent) taken([...event.dataTransfer.files]);
    });
  }
}

export function saveFile(address, name = "") {
  el("a", { href: address, download: name }).click();
}
