// What the keypad and the typed form share: their side's taps, its state, and finishing it.

import { find, on, onRedraw, setText } from "./dom.js";
import { afterDelivery, isHoldingAction, send, waitingTaps } from "./outbox.js";

const { draft, team } = find("main").dataset;
export const sideName = `${draft}:${team}`;

const isOurs = (tap) => `${tap.draft}:${tap.team}` === sideName;
export const ourWaitingTaps = () => waitingTaps().filter(isOurs);

/** As the server last drew it. Null once the deal is closed. */
export const sideState = () => JSON.parse(find("[data-state]")?.dataset.state ?? "null");

export function sendTap(tap) {
  setText(find("#refusal"), "");
  const id = send({ ...tap, draft, team: Number(team) });
  showStatus();
  return id;
}

export function onRefusal(handler) {
  document.addEventListener("tap:refused", (event) => {
    if (!isOurs(event.detail.tap)) return;
    event.preventDefault();
    if (!handler(event.detail)) setText(find("#refusal"), event.detail.receipt.message);
  });
}

export function onNews(handler) {
  onRedraw(handler);
  document.addEventListener("taps:settled", handler);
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
  const begun = sideState()?.begun;
  setText(find("#kept"), waiting ? `· ${waiting} waiting` : begun ? "· kept" : "");
  setText(find("#finish-button"), isHoldingAction() ? "Sending…" : (sideState()?.finish ?? ""));
}

onNews(showStatus);
