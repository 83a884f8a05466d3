// The keypad. The server decides what a key does; the phone keeps its tab, selection and undo.

import { enableControls, find, findAll, make, on, setAttribute, setText } from "./dom.js";
import "./shortcuts.js";
import {
  finishWhen, onNews, onRefusal, ourWaitingTaps, sendTap, sideName, sideState,
} from "./side.js";
import { forget, keysFrom, read, write } from "./store.js";

const WEEK_MS = 7 * 24 * 3600 * 1000;
const SLOW_MS = 700;
const GAP_PX = 12;
const cursorKey = `cursor:${sideName}`;
const cursor = read(cursorKey) ?? { tab: "books", selected: "", undoable: [] };

for (const key of keysFrom("cursor:")) {
  if (Date.now() - read(key)?.at > WEEK_MS) forget(key);
}

function moveCursor(changes) {
  write(cursorKey, Object.assign(cursor, changes, { at: Date.now() }));
  draw();
}

function press(tap, label) {
  const { tab, selected } = cursor;
  const id = sendTap({ tab, target: selected, ...tap, label, at: Date.now() });
  cursor.undoable.push({ id, tab, selected });
  setTimeout(() => slowTaps().length && draw(), SLOW_MS + 50);
  return id;
}

function undo() {
  const last = cursor.undoable.pop();
  if (!last) return setText(find("#refusal"), "There is nothing to undo on this phone.");
  // The fixed id keeps a second tab from undoing the same tap again.
  sendTap({ id: `undo-${last.id}`, key: "undo", target: last.id, label: "undo", at: Date.now() });
  moveCursor({ tab: last.tab, selected: last.selected });
}

on("click", "[data-key]", (button) => {
  const { key, target, text } = button.dataset;
  if (key === "undo") return undo();
  const label = button.getAttribute("aria-label") ?? "words";
  const id = press({ key, ...(target && { target }), ...(text && { text }) }, label);
  if (key === "say") {
    setText(find("#refusal"), "");
    say("");
    find("[data-tab][aria-pressed=true]").focus(); // the button is about to go
    find("#heard").replaceChildren();
  }
  // A new meld is known by the id of the tap that made it, even before the server answers.
  const lays = button.matches(cursor.tab === "left" ? ".rank, .wild, [data-only]" : ".rank, .word");
  moveCursor(lays ? { selected: cursor.tab === "left" ? key : id } : {});
});

on("click", "#went-out", () => {
  press({ key: isOut() ? "not_out" : "went_out" }, isOut() ? "not out" : "went out");
  moveCursor({});
});

on("click", "[data-tab]", (button) => {
  setText(find("#refusal"), "");
  moveCursor({ tab: button.dataset.tab, selected: "" });
});

on("click", "[data-handles]", ({ dataset }) => {
  setText(find("#refusal"), "");
  moveCursor({ tab: dataset.section, selected: dataset.handles.split(" ")[0] });
});

on("click", "#refusal", (refusal) => setText(refusal, ""));

on("click", "[data-answer]", (button) => {
  say(button.dataset.answer);
  htmx.trigger("#say", "submit");
});

/** Words that are not added yet outlast a reload, or a look at the other team. */
function say(words) {
  find("#said").value = words;
  moveCursor({ said: words });
}
on("input", "#said", (field) => moveCursor({ said: field.value }));
find("#said").value = cursor.said ?? "";

/** Clear of the refusal, which floats over the foot of the cards. */
function bringIntoView(element, block) {
  find("main").style.scrollPaddingBottom = `${find("#refusal").offsetHeight + GAP_PX}px`;
  element.scrollIntoView({ block });
}

on("htmx:afterSwap", "#heard", (heard) => bringIntoView(heard, "end"));

onRefusal(({ tap }) => {
  moveCursor({ undoable: cursor.undoable.filter(({ id }) => id !== tap.id) });
  if (tap.key === "say") say(tap.text);
});

document.addEventListener("taps:settled", () => requestAnimationFrame(() => {
  setText(find("#spoken"), `Total ${find("#running-total").textContent}`);
  const remedy = find("#refusal").textContent ? find("[data-key=use_cards]") : null;
  const selected = find("[data-handles][aria-pressed=true]");
  const important = find("#uncounted:not([hidden])") ?? remedy ?? selected;
  if (important) bringIntoView(important, "nearest");
}));

function isOut() {
  const last = ourWaitingTaps().findLast(({ key }) => key === "went_out" || key === "not_out");
  return last ? last.key === "went_out" : sideState().wentOut;
}

function draw() {
  const state = sideState();
  if (!state) return;
  const { tab, selected } = cursor;
  const slow = slowTaps();
  const mark = (button, pressed) => setAttribute(button, "aria-pressed", pressed);
  for (const button of findAll("[data-tab]")) mark(button, button.dataset.tab === tab);
  for (const button of findAll("[data-handles]")) {
    mark(button, button.dataset.handles.split(" ").includes(selected));
  }
  mark(find("#went-out"), isOut());
  for (const key of findAll("[data-only]")) {
    key.toggleAttribute("hidden", !key.dataset.only.includes(tab));
  }
  for (const key of findAll(".key.rank, .key.word")) {
    const unsure = slow.some((tap) => tap.key === key.dataset.key);
    const open = unsure ? "…" : state.hints[key.dataset.key];
    const hint = { books: "book", open, left: "+1" }[tab];
    setText(key.lastElementChild, hint);
    setAttribute(key, "aria-description", hint);
  }
  for (const counter of findAll("[data-counter]")) {
    setText(counter, `${state.counters[counter.dataset.counter]}`);
  }
  drawWaiting(slow);
}

/** All that wait, once one is slow to arrive. Otherwise they would flash by at every key. */
function slowTaps() {
  const taps = ourWaitingTaps();
  return taps.some(({ at }) => Date.now() - at > SLOW_MS) ? taps : [];
}

function drawWaiting(taps) {
  const list = find("#waiting");
  list.toggleAttribute("hidden", taps.length === 0);
  if (list.hidden) return;
  list.replaceChildren(...taps.map(({ label }) => make("li", { textContent: label })));
  list.scrollIntoView({ block: "nearest" });
}

finishWhen(() => {
  const unheard = find("#said").value.trim() !== "";
  if (unheard) {
    setText(find("#refusal"), "Your words are not added yet. Add them, or clear the field.");
    htmx.trigger("#say", "submit");
  }
  return !unheard;
});
onNews(draw);
enableControls();
