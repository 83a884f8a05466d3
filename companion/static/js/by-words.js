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

on("input", "#said", () => {
  moveCursor({ said: said.value });
  find("#heard").replaceChildren(); // or its button would add the earlier words
});
on("submit", "#say", () => said.blur()); // the phone's keyboard would cover the answer

on("click", "[data-answer]", ({ dataset }) => {
  say(dataset.answer);
  htmx.trigger("#say", "submit");
});

on("click", "[data-key=say]", ({ dataset }) => {
  press({ key: "say", text: dataset.text, label: "words" });
  say(dataset.rest);
  showCursor();
  // What was not understood stays, to be put right.
  if (dataset.rest) said.focus();
  else find("#words").open = false;
});

// The page holds every team, so the address is that of the one on the screen.
on("htmx:configRequest", "#say", (_, { detail }) => {
  detail.path = detail.path.replace(/\d+\/heard$/, `${team}/heard`);
});

document.addEventListener("tap:refused", ({ detail: { tap } }) => {
  if (tap.key === "say" && tap.team === team) say(tap.text);
});
document.addEventListener("team:shown", showCursor);
showCursor();
