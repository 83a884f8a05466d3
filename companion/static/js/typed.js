// Typed points. Each keystroke goes through the outbox, with what the field held before it.

import { find, findAll, isEdited, make, on, onEdit, onRedraw } from "./dom.js";
import { finishWhen, onRefusal, ourWaitingTaps, sendTap, sideState } from "./side.js";

const LONGEST_FIELD = Number(find("#finish").dataset.longest);
const fields = find("#finish").elements;
const lastKeystroke = new Map();
const twinOf = (field) => fields[`seen_${field.name}`];
const helpOf = (field) => document.getElementById(`${field.id}-help`);
const textOf = (field) => (field.type === "checkbox" && !field.checked ? "" : field.value);

function show(field, text) {
  if (field.type === "checkbox") field.checked = text !== "";
  else field.value = text;
  startFrom(field, text);
}

function startFrom(field, seen) {
  twinOf(field).value = seen;
  lastKeystroke.delete(field.name);
}

function type(field) {
  const twin = twinOf(field);
  const text = textOf(field);
  if (text.length > LONGEST_FIELD) return; // the form says so on finishing
  const follows = lastKeystroke.get(field.name);
  const tap = { key: "type", target: field.name, text, seen: twin.value, follows, label: "typed" };
  lastKeystroke.set(field.name, sendTap(tap));
  twin.value = text;
  field.removeAttribute("aria-invalid");
  helpOf(field).querySelector(".field-error")?.remove();
}

onEdit("input", "#finish input", type);

onRefusal(({ tap, receipt }) => {
  const field = fields[tap.target];
  if (!field || tap.key !== "type") return false;
  const theirs = () => sideState().fields[field.name];
  if (receipt.outcome === "collided" && textOf(field) === theirs()) {
    helpOf(field).querySelector(".field-error")?.remove(); // the two phones agree after all
    return true;
  }
  const problem = make("div", { className: "field-error stack", role: "alert" });
  problem.append(receipt.message);
  if (receipt.outcome === "collided") {
    problem.dataset.collision = "";
    problem.append(
      choice(`Keep ${theirs() || "nothing"}`, () => show(field, theirs())),
      choice(`Use ${tap.text || "nothing"}`, () => {
        startFrom(field, theirs());
        type(field);
      }),
    );
  } else if (field.type === "checkbox") {
    show(field, theirs());
  } else {
    startFrom(field, theirs());
  }
  helpOf(field).querySelector(".field-error")?.remove();
  helpOf(field).append(problem);
  return true;
});

function choice(label, choose) {
  const button = make("button", { type: "button", className: "button", textContent: label });
  button.addEventListener("click", () => {
    button.parentElement.remove();
    choose();
  });
  return button;
}

// Other phones' entries appear in every field that this phone is not busy with.
function catchUp() {
  const busy = ourWaitingTaps().map((tap) => tap.target);
  for (const [name, text] of Object.entries(sideState()?.fields ?? {})) {
    const field = fields[name];
    if (!field || busy.includes(name) || helpOf(field).querySelector(".field-error")) continue;
    if (textOf(field).length > LONGEST_FIELD) continue;
    if (field !== document.activeElement || field.type === "checkbox") show(field, text);
  }
}
onRedraw(catchUp);
on("focusout", "#finish input", catchUp);

// Keystrokes still wait from before a reload. What was typed since then follows on from them.
const typedSince = findAll("#finish input").filter(isEdited);
for (const tap of ourWaitingTaps()) {
  const field = fields[tap.target];
  if (tap.key !== "type" || !field) continue;
  if (typedSince.includes(field)) startFrom(field, tap.text);
  else show(field, tap.text);
  lastKeystroke.set(tap.target, tap.id);
}

finishWhen(() => {
  const undecided = findAll("[data-collision] button");
  undecided[0]?.focus();
  return undecided.length === 0;
});
