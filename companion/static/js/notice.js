// The one line under the cards: a refused key, why the side cannot be finished, or a slip.

import { cursor, draw, fieldText, moveCursor, onDraw, side, team, waitingFor } from "./deal.js";
import { find, on, setText } from "./dom.js";

const READING_MS = 3000;
const TYPING_MS = 1500; // 58 is no slip on the way to 580
const main = find("main");
let refusal = { message: "", at: 0 };
let typedAt = 0;
let isChecked = "checked" in main.dataset;

export function showRefusal(message) {
  refusal = { message, at: Date.now() };
  draw();
}

/** From now on, show what keeps this side from being finished, until it is mended. */
export function showReasons() {
  isChecked = true;
  typedAt = 0;
  showRefusal("");
}

document.addEventListener("tap:sent", ({ detail: tap }) => {
  if (Date.now() - refusal.at > READING_MS) refusal.message = "";
  typedAt = tap.key === "type" ? Date.now() : 0;
  if (typedAt) setTimeout(draw, TYPING_MS + 50);
});

document.addEventListener("team:shown", () => {
  isChecked = false;
  showRefusal("");
});

on("click", "#notice p, [data-tab], [data-handles], #switch-way", () => showRefusal(""));

document.addEventListener("tap:refused", (event) => {
  const { tap, receipt } = event.detail;
  if (tap.draft !== main.dataset.draft || tap.team !== team || tap.key === "finish") return;
  moveCursor({ undoable: cursor.undoable.filter(({ id }) => id !== tap.id) });
  // One line can explain the latest tap. Any other goes on the list of taps not counted.
  if (waitingFor(team).pop().id !== tap.id) return;
  event.preventDefault();
  showRefusal(receipt.message);
});

onDraw(() => {
  const { reasons, slip, needsRuling, isTwice } = side();
  if (reasons.length === 0) isChecked = false;
  const isTyping = Date.now() - typedAt < TYPING_MS;
  const showsReasons = isChecked && !refusal.message;
  const text = refusal.message || (showsReasons ? reasons.join(" ") : isTyping ? "" : slip);
  const mayBeCancelled = fieldText("meld_points") && !fieldText("meld_is_net");
  find("#notice").hidden = !text || isTwice;
  main.classList.toggle("has-notice", Boolean(text));
  setText(find("#notice p"), text);
  find("#ruling").hidden = !(showsReasons && needsRuling);
  find("#notice [data-cancelled]").hidden = !(showsReasons && needsRuling && mayBeCancelled);
});
