// The checker's taps are steps in a form. Each request carries them all, so none can be lost.

import { enableControls, find, findAll, make, on, onEdit, onRedraw, setText } from "./dom.js";
import "./shortcuts.js";

const RETRY_MS = 1500;
const form = find("#question");
const said = find("#said");
const ask = () => htmx.trigger(form, "ask");

function step(value) {
  const steps = findAll("[name=step]");
  // Keep one clearing, which can be undone, and drop all before it.
  const cleared = value === "clear" ? steps.map((old) => old.value).lastIndexOf("clear") : -1;
  steps.slice(0, cleared + 1).forEach((old) => old.remove());
  form.append(make("input", { type: "hidden", name: "step", value }));
  ask();
}

on("click", "[data-key]", ({ dataset: { key } }) => {
  if (key.startsWith("say:")) said.value = "";
  step(key);
});

onEdit("input", "#question input:not(#said), #situation input", ask);

on("submit", "#question", (_, event) => {
  event.preventDefault();
  if (!said?.value.trim()) return;
  const text = said.value;
  said.value = "";
  said.blur();
  find("[data-unread]")?.remove(); // or the same complaint would not be announced again
  step(`say:${text}`);
});

on("htmx:configRequest", "#question", (_, event) => delete event.detail.parameters.said);

onRedraw(() => {
  const unread = find("[data-unread]");
  if (unread && !said.value) said.value = unread.dataset.unread;
  setText(find("#spoken"), find("[data-spoken]")?.textContent ?? "");
  if (said) find("#live > *")?.scrollIntoView({ block: "nearest" });
});

for (const type of ["htmx:sendError", "htmx:timeout"]) {
  on(type, "#question", () => setTimeout(ask, RETRY_MS));
}

enableControls();
