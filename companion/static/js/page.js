// Small comforts on every page. Each form also works without them.

import { find, findAll, on, onEdit } from "./dom.js";
import "./polling.js";

find("[data-summary]")?.focus();

on("click", "[data-summary] a[href^='#']", (link) => {
  document.getElementById(link.hash.slice(1))?.closest("details")?.setAttribute("open", "");
});

on("submit", "form", (form) => {
  const now = new Date();
  const local = new Date(now - now.getTimezoneOffset() * 60_000);
  for (const field of form.querySelectorAll("[data-today]")) {
    field.value = local.toISOString().slice(0, 10);
  }
});

for (const time of findAll("time[datetime]")) {
  const style = time.matches(".time-only") ? {} : { dateStyle: "medium" };
  time.textContent = new Date(time.dateTime).toLocaleString([], { ...style, timeStyle: "short" });
}

on("click", "[data-nudge]", (button) => {
  const field = button.parentElement.querySelector("input");
  field.value = Math.max(0, (parseInt(field.value, 10) || 0) + Number(button.dataset.nudge)) || "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

onEdit("change", "[data-submits]", ({ dataset }) => find(`#${dataset.submits}`).click());

on("click", "[data-seat-name]", (chip) => {
  const seats = findAll("[data-seat]");
  const taken = seats.find((seat) => seat.value === chip.textContent);
  const seat = taken ?? seats.find((seat) => !seat.value);
  if (seat) seat.value = taken ? "" : chip.textContent;
  markSeatedNames();
});
on("input", "[data-seat]", markSeatedNames);
markSeatedNames();

function markSeatedNames() {
  const seated = findAll("[data-seat]").map((seat) => seat.value);
  for (const chip of findAll("[data-seat-name]")) {
    chip.setAttribute("aria-pressed", seated.includes(chip.textContent));
  }
}

on("click", "[data-print]", () => print());

on("click", "[data-copy]", (button) => {
  document.getElementById(button.dataset.copy).select();
  // The newer clipboard interface is missing over plain http.
  if (document.execCommand("copy")) button.textContent = "Copied";
});

function stayAwake() {
  if (document.hidden || !document.body.matches(".stays-awake")) return;
  navigator.wakeLock?.request("screen").catch(() => {}); // refused on a low battery
}
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
