// Calls to the service. When it wants its key, the page asks for it and the call goes on.

import { el } from "./page.js";

const LARGEST_FILE = 100_000_000;
let signingIn = null;

export async function api(method, path, body) {
  const response = await call(method, path, body);
  return response.status === 204 ? null : response.json();
}

/** The response, if it succeeded. A failure has the problem's `detail` and `status`; status 0 means no reply. */
export async function call(method, path, body) {
  const json = body && !(body instanceof FormData);
  const content = json ? { body: JSON.stringify(body, wellFormed), headers: { "Content-Type": "application/json" } } : { body };
  const response = await fetch(`/api/v1${path}`, { method, ...content }).catch(() => {
    throw Object.assign(new Error("qgen does not answer. Check that it is still running."), { status: 0 });
  });
  if (response.ok) return response;
  if (response.status === 401) {
    await (signingIn ??= signIn());
    return call(method, path, body);
  }
  const problem = await response.json().catch(() => ({ detail: `The request failed (${response.status}).` }));
  throw Object.assign(new Error(problem.detail), { status: response.status });
}

// A field's length limit can cut an emoji in half.
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

export function fileForm(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than 100 MB. Split it into smaller files.`);
  const form = new FormData();
  form.append("file", file);
  return form;
}

function signIn() {
  const key = el("input", { type: "password", required: true, autocomplete: "current-password" });
  const verdict = el("p.soft", { role: "status" }, "Ask whoever runs this service for it.");
  const form = el(
    "form.stack",
    {},
    el("h2", { id: "key-heading" }, "This service needs its key"),
    el("label.field", {}, "API key", key),
    verdict,
    el("div", {}, el("button.primary", {}, "Continue")),
  );
  const dialog = el("dialog", { "aria-labelledby": "key-heading", onclose: () => dialog.showModal() }, form);
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      const headers = { Authorization: `Bearer ${key.value.trim()}` };
      const response = await fetch("/api/v1/session", { method: "POST", headers }).catch(() => null);
      if (!response?.ok) {
        verdict.textContent = "That key was not accepted.";
        return key.select();
      }
      dialog.remove();
      signingIn = null;
      resolve();
    };
  });
}
