// What the keypad and the typed form share: their side's taps, its state, and finishing it.

import { find, findAll, on, onRedraw, setText } from "./dom.js";
import { afterDelivery, isHoldingAction, send, waitingTaps } from "./outbox.js";

const READING_MS = 3000;
let refusedAt = 0;

const { draft, team } = find("main").dataset;
export const sideName = `${draft}:${team}`;

const isOurs = (tap) => `${tap.draft}:${tap.team}` === sideName;
export const ourWaitingTaps = () => waitingTaps().filter(isOurs);

/** As the server last drew it. Null once the deal is closed. */
export const sideState = () => JSON.parse(find("[data-state]")?.dataset.state ?? "null");

export function sendTap(tap) {
  if (Date.now() - refusedAt > READING_MS) setText(find("#refusal"), "");
  const id = send({ ...tap, draft, team: Number(team) });
  showStatus();
  return id;
}

/** The handler returns true if it has shown the refusal itself. */
export function onRefusal(handler) {
  document.addEventListener("tap:refused", (event) => {
    const { tap, receipt } = event.detail;
    if (!isOurs(tap)) return;
    if (handler(event.detail)) return event.preventDefault();
    // One line can explain the latest tap. Any other goes on the list of taps not counted.
    if (ourWaitingTaps().pop().id !== tap.id) return;
    event.preventDefault();
    refusedAt = Date.now();
    setText(find("#refusal"), receipt.message);
  });
}

/** Once for each reply, whether it brought receipts, a redrawn side, or both. */
export function onNews(handler) {
  let due = false;
  const soon = () => {
    if (due) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      handler();
    });
  };
  onRedraw(soon);
  document.addEventListener("taps:settled", soon);
  handler();
}

export function finishWhen(isReady) {
  on("submit", "#finish", (form, event) => {
    event.preventDefault();
    if (isReady()) afterDelivery(() => form.submit());
    showStatus();
  });
}

function showStatus() {
  const waiting = ourWaitingTaps().length;
  const state = sideState();
  for (const part of findAll(".while-open")) part.toggleAttribute("hidden", !state);
  setText(find("#kept"), waiting ? `· ${waiting} waiting` : state?.kept ? `· ${state.kept}` : "");
  setText(find("#finish-button"), isHoldingAction() ? "Sending…" : (state?.finish ?? ""));
}

onNews(showStatus);
