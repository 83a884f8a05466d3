// The referee's taps are steps in a form. Each request carries them all, so none can be lost,
// and so does the address, so that a reload finds them.

import { find, findAll, make, on, onRedraw, setText } from "./dom.js";
import "./shortcuts.js";
import { read, write } from "./store.js";

const RETRY_MS = 1500;
const REMEMBER_MS = 20 * 60_000;
const form = find("#question");
const said = find("#said");
const inputs = () => findAll("#question [name=step]");
const steps = () => inputs().map((input) => input.value);
const ask = () => htmx.trigger(form, "ask");

function take(...values) {
  for (const value of values) {
    if (value === "clear") forgetBeforeLastClear();
    form.append(make("input", { type: "hidden", name: "step", value }));
  }
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
  write("referee", { table: form.dataset.table, steps: steps(), tappedAt: Date.now() });
  find("main").classList.add("waiting");
  ask();
}

/** One clearing can be undone. Of what came before it, only the deal or team still counts. */
function forgetBeforeLastClear() {
  const before = inputs().slice(0, steps().lastIndexOf("clear") + 1);
  before.filter((input) => !input.value.startsWith("for:")).forEach((input) => input.remove());
}

/** Back from a look at the score, the cards are still there. The questions are asked afresh. */
function restore() {
  const last = read("referee");
  const isFresh = last?.table === form.dataset.table && Date.now() - last.tappedAt < REMEMBER_MS;
  if (isFresh && !form.querySelector("[name=step], [name=deal], [name=team]")) {
    take(...last.steps, ...(last.steps.some((step) => step.startsWith("answer:")) ? ["ask"] : []));
  }
}

on("click", "button[name=step]", (button, event) => {
  event.preventDefault();
  if (button.value.startsWith("say:")) said.value = "";
  take(button.value);
});

on("submit", "#say", (_, event) => {
  event.preventDefault();
  const text = said.value.trim();
  said.value = "";
  said.blur();
  find("#words").open = false;
  if (text) take(`say:${text}`);
});

onRedraw(() => {
  find("main").classList.toggle("waiting", Number(find("#steps-seen").textContent) !== inputs().length);
  const unread = find("[data-unread]");
  if (unread && !said.value) said.value = unread.dataset.unread;
  setText(find("#spoken"), find("[data-spoken]")?.textContent ?? "");
  find("main").scrollTop = 0;
  // The button that was pressed may have gone with its question.
  if (document.activeElement === document.body) find(".options button")?.focus({ preventScroll: true });
});

for (const type of ["htmx:sendError", "htmx:timeout"]) {
  on(type, "#question", () => setTimeout(ask, RETRY_MS));
}

document.addEventListener("DOMContentLoaded", restore); // htmx is ready then
