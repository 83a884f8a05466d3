// Counting in words. What was understood is drawn first, and counts only once it is added.

import { cursor, moveCursor, press, team } from "./deal.js";
import { find, on, openPopup } from "./dom.js";

const said = find("#said");

/** Words that are not added yet outlast a reload, or a look at the other team. */
function say(words) {
  said.value = words;
  moveCursor({ said: words });
}

/** Bring up words that were typed and never added. Returns whether there are any. */
export function showUnaddedWords() {
  if (!said.value.trim()) return false;
  openPopup("words");
  htmx.trigger("#say", "submit");
  return true;
}

function showCursor() {
  said.value = cursor.said ?? "";
  find("#heard").replaceChildren();
}

on("input", "#said", () => moveCursor({ said: said.value }));

on("click", "[data-answer]", ({ dataset }) => {
  say(dataset.answer);
  htmx.trigger("#say", "submit");
});

on("click", "[data-key=say]", ({ dataset }) => {
  press({ key: "say", text: dataset.text, label: "words" });
  say("");
  showCursor();
  find("#words").open = false;
});

document.addEventListener("tap:refused", ({ detail: { tap } }) => {
  if (tap.key === "say" && tap.team === team) say(tap.text);
});
document.addEventListener("team:shown", showCursor);
showCursor();
