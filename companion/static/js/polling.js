// Keeps a page up with the other phones, and says when it cannot.

import { find, on, setText } from "./dom.js";
import { waitingTaps } from "./outbox.js";

const CLICK_MS = 100;
const poller = find("#poller");
let timer;
let polling = false;
let fingerDown = false;

function poll() {
  if (!polling && !document.hidden) htmx.trigger(poller, "poll");
}

function restartPolling() {
  clearInterval(timer);
  timer = setInterval(poll, poller.dataset.seconds * 1000);
}

if (poller) {
  restartPolling();
  document.addEventListener("taps:settled", restartPolling); // that reply brought the news too
  document.addEventListener("visibilitychange", poll);
  on("htmx:configRequest", "#poller", (_, event) => {
    event.detail.parameters.revision = find("[data-revision]").dataset.revision;
  });
  on("htmx:beforeRequest", "#poller", () => (polling = true));
  on("htmx:afterRequest", "#poller", () => (polling = false));

  // A swap under a finger would eat the click. The next poll makes up for a skipped one.
  let release;
  on("pointerdown", "#bar, #live", () => {
    clearTimeout(release);
    fingerDown = true;
  });
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
    document.addEventListener(type, () => {
      clearTimeout(release);
      release = setTimeout(() => (fingerDown = false), CLICK_MS);
    });
  }
  document.addEventListener("htmx:oobBeforeSwap", (event) => {
    if (fingerDown) event.preventDefault();
  });
}

function showTrouble(text) {
  const comfort = text && waitingTaps().length ? " Your taps are safe on this phone." : "";
  setText(find("#connection"), text + comfort);
}

const NO_CONNECTION = "No connection. Trying again…";

for (const type of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(type, () => showTrouble(NO_CONNECTION));
}
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const fromApp = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showTrouble(fromApp ? xhr.responseText : NO_CONNECTION);
});
document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) showTrouble("");
});

// Some browsers keep a page for Back whatever its headers say.
addEventListener("pageshow", (event) => event.persisted && location.reload());
