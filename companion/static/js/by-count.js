// Counting by numbers: the counters, the two boxes with their number pad, and the rarer fields.

import { cursor, fieldText, moveCursor, onDraw, press, side, step, type } from "./deal.js";
import { find, findAll, on, setText } from "./dom.js";

const LAST_NUMBER = /(^|\+)(\d+)$/;
const boxName = () => cursor.box ?? "meld_points";
let afterAmount = false;
// As on a calculator, a digit replaces the number in a box that was just chosen.
let isJustChosen = "correction" in find("main").dataset;

export function selectBox(name) {
  afterAmount = false;
  isJustChosen = true;
  moveCursor({ box: name });
}

on("click", "[data-step]", ({ dataset }) => step(dataset.target, Number(dataset.step)));

on("click", "[data-extra]", ({ dataset: { extra } }) => press({ key: "extra", text: extra, label: extra }));

// The phone's own keyboard would cover the screen, and lacks × and −.
for (const box of findAll("[data-number]")) box.inputMode = "none";
on("focusin", "[data-number]", (box) => selectBox(box.name));
on("click", "[data-number]", (box) => selectBox(box.name));
document.addEventListener("team:shown", () => (isJustChosen = true));

on("click", "[data-digit]", ({ dataset: { digit } }) => {
  const text = fieldText(boxName());
  if (/\d/.test(digit)) typeInBox((isJustChosen ? "" : text) + (afterAmount ? "+" : "") + digit);
  else typeInBox(text.replace(/[+−×]$/, "") + digit);
});

on("click", "[data-add]", ({ dataset }) => {
  const text = fieldText(boxName());
  const amount = Number(dataset.add);
  if (LAST_NUMBER.test(text)) {
    typeInBox(text.replace(LAST_NUMBER, (_, sign, number) => `${sign}${Number(number) + amount}`));
  } else {
    typeInBox(`${text}${/\d$/.test(text) ? "+" : ""}${amount}`);
  }
  afterAmount = true;
});

on("click", "#backspace", () => typeInBox(fieldText(boxName()).slice(0, -1)));

function typeInBox(text) {
  afterAmount = isJustChosen = false;
  type(boxName(), text);
}

on("input", "#finish input:not([type=checkbox])", (field) => {
  if (field.name === boxName()) isJustChosen = false;
  type(field.name, field.value);
});
on("change", "#meld_is_net", (box) => type(box.name, box.checked ? box.value : ""));
on("change", "#went_out", ({ checked, value }) => {
  press({ key: checked ? "went_out" : "not_out", sets: { went_out: checked ? value : "" } });
});

// Enter would otherwise finish the side from any field.
on("keydown", "#finish input", (field, event) => {
  if (event.key !== "Enter" || field.name === "left_points") return;
  event.preventDefault();
  if (field.name === "meld_points") find("#left_points").focus();
  else if (field.type === "checkbox") field.click();
  else find("#more").open = false;
});

onDraw(() => {
  for (const field of findAll("#finish input:not([type=hidden])")) {
    const text = fieldText(field.name);
    if (field.type === "checkbox") field.checked = text !== "";
    // The server trims spaces, which must not vanish from under a typing finger.
    else if (field.value.trim().replace(/\s+/g, " ") !== text && field.value !== text) {
      field.value = text;
      field.scrollLeft = field.scrollWidth;
    }
  }
  for (const counter of findAll("[data-counter]")) {
    setText(counter, fieldText(counter.dataset.counter) || "0");
  }
  for (const box of findAll("[data-number]")) {
    const isSelected = box.name === boxName();
    box.parentElement.classList.toggle("selected", isSelected);
    box.parentElement.classList.toggle("replacing", isSelected && isJustChosen && box.value !== "");
  }
  find("#left_points").placeholder = fieldText("meld_is_net") ? "taken off" : "";
  setText(find("#base b"), side().base);
});
