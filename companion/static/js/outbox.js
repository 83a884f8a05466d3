// Every tap waits here until the server has given its receipt. Each has a random id, so sending
// it again is harmless, and a storage key of its own, so two tabs cannot overwrite each other.

import { find, make, on } from "./dom.js";
import { forget, keysFrom, read, write } from "./store.js";

const BATCH = 50;
const RETRY_MS = 1000;
const form = find("#outbox");
let onceDelivered = null;

export function waitingTaps() {
  return keysFrom("tap:").map(read).filter(Boolean).sort((a, b) => a.order - b.order);
}

export function send(tap) {
  // Not crypto.randomUUID, which a phone lacks over plain http.
  const random = [...crypto.getRandomValues(new Uint32Array(3))];
  const id = tap.id ?? random.map((number) => number.toString(36)).join("-");
  write(`tap:${id}`, { ...tap, id, order: (waitingTaps().pop()?.order ?? 0) + 1 });
  onceDelivered = null;
  deliver();
  return id;
}

/** Act once every tap is kept and the server is known to answer. A new or refused tap cancels. */
export function afterDelivery(action) {
  onceDelivered = action;
  deliver();
}

export const isHoldingAction = () => onceDelivered !== null;

const hasWork = () => isHoldingAction() || keysFrom("tap:").length > 0;

function deliver() {
  if (hasWork()) htmx.trigger(form, "deliver");
}

on("htmx:configRequest", "#outbox", (_, event) => {
  if (!hasWork()) event.preventDefault();
  event.detail.parameters.taps = JSON.stringify(waitingTaps().slice(0, BATCH));
});

on("htmx:afterRequest", "#outbox", (_, event) => {
  if (!event.detail.successful) return;
  for (const receipt of JSON.parse(find("#receipts > div").dataset.receipts)) settle(receipt);
  if (keysFrom("tap:").length) {
    deliver();
  } else {
    const action = onceDelivered;
    onceDelivered = null;
    action?.();
  }
  document.dispatchEvent(new Event("taps:settled"));
});

function settle(receipt) {
  const tap = read(`tap:${receipt.id}`);
  if (tap && receipt.outcome !== "kept") {
    onceDelivered = null;
    // The screen that the tap was made on may explain it. Otherwise it stays listed until seen.
    const refusal = new CustomEvent("tap:refused", { detail: { tap, receipt }, cancelable: true });
    if (receipt.outcome === "late" || document.dispatchEvent(refusal)) {
      write("uncounted", [...(read("uncounted") ?? []), receipt]);
      showUncounted();
    }
  }
  forget(`tap:${receipt.id}`);
}

function showUncounted() {
  const byReason = new Map();
  for (const { message, description } of read("uncounted") ?? []) {
    byReason.set(message, [...(byReason.get(message) ?? []), description]);
  }
  const line = ([reason, taps]) => make("li", { textContent: `${taps.join("; ")}. ${reason}` });
  find("#uncounted ul").replaceChildren(...[...byReason].map(line));
  find("#uncounted").hidden = byReason.size === 0;
  if (byReason.size) find("#uncounted").scrollIntoView({ block: "center" });
}

on("click", "#uncounted button", () => {
  forget("uncounted");
  showUncounted();
});

if (form) {
  showUncounted();
  setInterval(deliver, RETRY_MS);
  addEventListener("load", deliver);
}
