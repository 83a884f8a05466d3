// A keyboard presses the keypad's keys, except while a field is being typed in.

import { find } from "./dom.js";

const KEYS = { 0: "10", T: "10", "*": "Joker", BACKSPACE: "undo" };

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  if (!key || ctrlKey || metaKey || altKey || repeat || target.matches("#said")) return;
  const name = KEYS[key.toUpperCase()] ?? key.toUpperCase();
  find(`.dock [data-key="${CSS.escape(name)}"]:enabled`)?.click();
});
