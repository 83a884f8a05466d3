// Seating known players by tapping their names. Typing in a seat narrows the names down.

import { find, findAll, on, setText } from "./dom.js";

const seats = findAll("[data-seat]");
const chips = findAll("[data-seat-name]");
const plain = (name) => name.trim().toLowerCase();
const isKnown = (name) => chips.some((chip) => plain(chip.textContent) === plain(name));
let chosenSeat = null;

on("focusin", "[data-seat]", (seat) => {
  chosenSeat = seat;
  seat.select();
});
on("input", "[data-seat]", (seat) => draw(isKnown(seat.value) ? "" : plain(seat.value)));

on("click", "[data-seat-name]", ({ textContent: name }) => {
  const taken = seats.find((seat) => plain(seat.value) === plain(name));
  const seat = chosenSeat ?? taken ?? seats.find(({ value }) => !value);
  const hint = seat ? "Tap names team by team." : "First tap who leaves.";
  setText(find("#seat-hint"), hint);
  if (taken) taken.value = chosenSeat && chosenSeat !== taken ? chosenSeat.value : "";
  if (seat && seat !== taken) seat.value = name;
  chosenSeat = null;
  draw();
});

on("click", "#clear-seats", () => {
  for (const seat of seats) seat.value = "";
  chosenSeat = null;
  draw();
});

function draw(typed = "") {
  const seated = seats.map((seat) => plain(seat.value));
  const fitting = chips.filter((chip) => plain(chip.textContent).includes(typed));
  for (const chip of chips) {
    chip.setAttribute("aria-pressed", seated.includes(plain(chip.textContent)));
    chip.hidden = fitting.length > 0 && !fitting.includes(chip);
  }
  if (fitting.length === 0) chosenSeat = null; // a newcomer's name, which no tap should replace
  seats.forEach((seat, place) => setText(find("#dealer").options[place], seat.value || seat.placeholder));
}

draw();
