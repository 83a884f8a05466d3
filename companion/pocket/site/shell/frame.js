// The frame that shows the app, and the answers to its requests.

import { handOver } from "./files.js";
import { ask, find, show } from "./screens.js";
import { APP } from "./site.js";

const QUIET_MS = 400;
const SLOW_MS = 500;

export class AppFrame {
  #element = Object.assign(document.createElement("iframe"), { title: "Hand & Foot Companion" });
  #python;
  #copy;
  #copyTimer;
  #unanswered = 0;

  /** `copy` is the stored reply for `path`, if there is one. */
  constructor({ python, path, copy, onFailure }) {
    this.#python = python;
    this.#copy = copy && { path, reply: copy };
    this.#element.src = APP + path;
    this.#element.addEventListener("load", () => {
      if (this.#path === null) return onFailure(new Error("The page did not load."));
      document.title = this.#element.contentDocument.title;
      this.reveal();
      this.#element.contentWindow.focus();
    });
    find("#app").append(this.#element);
    find("#app").hidden = false; // "Starting…" shows through it until its page is painted

    document.addEventListener("visibilitychange", () => document.hidden && this.#copyPage());
    // The browser's own Print would cut the frame off at the foot of the first sheet.
    addEventListener("beforeprint", () => {
      const height = this.#element.contentDocument?.documentElement.scrollHeight;
      this.#element.style.height = `${height}px`;
    });
    addEventListener("afterprint", () => (this.#element.style.height = ""));
  }

  reveal() {
    if (this.#element.isConnected) show("app");
  }

  close() {
    this.#element.remove();
  }

  async answer(request) {
    const copy = this.#copy;
    this.#copy = null;
    if (copy && request.isPage && request.path === copy.path) return copy.reply;

    const reply = await this.#askPython(request);
    if (reply.notKept) return this.#refuse(request, reply.notKept);
    const file = request.isPage && attachmentOf(reply);
    if (!file) return reply;
    handOver(file);
    return this.#stay();
  }

  #refuse(request, errorName) {
    const dialog = errorName === "QuotaExceededError" ? "not-kept-full" : "not-kept";
    if (request.isPage) {
      ask(dialog);
      return this.#stay();
    }
    const body = new TextEncoder().encode(find(`#${dialog} p`).textContent);
    return { status: 507, headers: [["Content-Type", "text/plain; charset=utf-8"]], body };
  }

  /** The reply that keeps the frame on its page, with what was typed there, if it has a page. */
  #stay() {
    if (this.#path === null) return { status: 303, headers: [["Location", APP]] };
    return { status: 204, headers: [] };
  }

  async #askPython(request) {
    clearTimeout(this.#copyTimer);
    this.#unanswered++;
    // The keypad lists its own waiting taps. A link or a button would seem dead.
    const slow = request.isPage && setTimeout(() => (find("#busy").hidden = false), SLOW_MS);
    const reply = await this.#python.call("answer", request);
    clearTimeout(slow);
    if (--this.#unanswered === 0) {
      find("#busy").hidden = true;
      this.#copyTimer = setTimeout(() => this.#copyPage(), QUIET_MS);
    }
    return reply;
  }

  #copyPage() {
    if (this.#path !== null) this.#python.call("copyPage", this.#path);
  }

  /** Of the page that is shown, within the app. Null if that is no page of the app. */
  get #path() {
    const url = this.#element.contentDocument?.URL.split("#")[0];
    return url?.startsWith(APP) ? url.slice(APP.length) : null;
  }
}

/** Safari cannot download from a service worker, so the shell hands such a reply over itself. */
function attachmentOf({ headers, body }) {
  const found = new Headers(headers);
  const disposition = found.get("Content-Disposition");
  if (!disposition?.startsWith("attachment")) return null;
  const encoded = disposition.match(/filename\*=UTF-8''([^;]+)/)?.[1];
  const name = encoded ? decodeURIComponent(encoded) : disposition.match(/filename="?([^";]+)/)[1];
  return new File([body], name, { type: found.get("Content-Type").split(";")[0] });
}
