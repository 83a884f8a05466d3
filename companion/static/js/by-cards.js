// Counting by cards. The server decides what a key does; the phone keeps its tab and selection.

import { cursor, draw, fieldText, moveCursor, onDraw, press, side, step, team, waitingFor } from "./deal.js";
import { find, findAll, make, on, setAttribute, setText } from "./dom.js";

const SLOW_MS = 700;
const RED_THREES = "red_threes";
const HINTS = {
  books: "Tap the rank of each book. For a dirty book, tap its wild cards next.",
  open: "Tap a rank for three cards, and again for one more. For a pair with a wild card, end with −1.",
  left: "Tap every card left in the hands and feet.",
};
const felt = find("#felt");
const hint = find("#hint");

on("click", "#keys [data-key]:not([data-key=undo]), #felt [data-key]", (button) => {
  const { key, target } = button.dataset;
  if (key === "R3" && cursor.tab !== "left") {
    step(RED_THREES, 1);
    return moveCursor({ selected: RED_THREES });
  }
  if (cursor.selected === RED_THREES && (key === "one_less" || key === "remove")) {
    return step(RED_THREES, -1);
  }
  const label = button.matches(".rank") ? key : button.getAttribute("aria-label");
  const id = press({ key, label, ...(target !== undefined && { target }) });
  setTimeout(() => waitingFor(team).length && draw(), SLOW_MS + 50);
  // A new meld is known by the id of the tap that made it, even before the server answers.
  if (cursor.tab === "left" && !button.matches(".tool")) moveCursor({ selected: key });
  else if (button.matches(".rank, .word")) moveCursor({ selected: id });
});

on("click", "[data-tab]", ({ dataset }) => moveCursor({ tab: dataset.tab, selected: "" }));

on("click", "[data-handles]", ({ dataset }) => {
  moveCursor({ tab: dataset.section, selected: dataset.handles.split(" ")[0] });
});

onDraw(() => {
  for (const each of findAll("[data-team-felt]")) each.hidden = Number(each.dataset.teamFelt) !== team;
  const slow = slowTaps();
  drawKeys(slow);
  drawPiles();
  drawWaiting(slow);
  const hasCards = find(`#felt-${team} [data-section=${cursor.tab}]:not([hidden]), #felt-${team} .button`);
  // The hint for open melds stays, since a pair is easily left as three cards.
  const needsHint = !hasCards || (cursor.tab === "open" && !hasCards.matches(".button"));
  setText(hint, needsHint && !slow.length ? HINTS[cursor.tab] : "");
  fit();
});
addEventListener("resize", fit);

function drawKeys(slow) {
  const { tab } = cursor;
  for (const button of findAll("[data-tab]")) {
    setAttribute(button, "aria-pressed", button.dataset.tab === tab);
  }
  for (const key of findAll("[data-only]")) key.toggleAttribute("hidden", !key.dataset.only.includes(tab));
  for (const key of findAll(".key.rank, .key.word")) {
    const unsure = slow.some((tap) => tap.key === key.dataset.key);
    const open = unsure ? "" : side().hints[key.dataset.key];
    setText(key.lastElementChild, tab === "open" ? open : key.matches(".word") ? "book" : "");
  }
}

function drawPiles() {
  for (const pile of findAll(`#felt-${team} [data-handles]`)) {
    setAttribute(pile, "aria-pressed", pile.dataset.handles.split(" ").includes(cursor.selected));
  }
  const redThrees = find(`#red-threes-${team}`);
  if (!redThrees) return;
  redThrees.hidden = !fieldText(RED_THREES);
  setText(redThrees.querySelector("[data-red-threes]"), fieldText(RED_THREES));
}

/** All the card taps that wait, once one is slow. Otherwise they would flash by at every key. */
function slowTaps() {
  const taps = waitingFor(team).filter(({ label }) => label);
  return taps.some(({ at }) => Date.now() - at > SLOW_MS) ? taps : [];
}

function drawWaiting(taps) {
  const list = find("#waiting");
  list.toggleAttribute("hidden", taps.length === 0);
  if (taps.length) list.replaceChildren(...taps.map(({ label }) => make("li", { textContent: label })));
}

/** A large side drops the hint, then packs its piles closer. Only if that is not enough does it scroll. */
function fit() {
  const overflows = () => felt.scrollHeight > felt.clientHeight + 1;
  requestAnimationFrame(() => {
    felt.classList.remove("packed");
    hint.hidden = false;
    if (!overflows()) return;
    hint.hidden = true;
    if (!overflows()) return;
    felt.classList.add("packed");
    const newest = find("#waiting:not([hidden])") ?? find(`#felt-${team} [aria-pressed=true]`);
    if (overflows()) newest?.scrollIntoView({ block: "nearest" });
  });
}
