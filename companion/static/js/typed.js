// Typed points. Each keystroke goes through the outbox, with what the field held before it.

import { find, findAll, make, on, onRedraw } from "./dom.js";
import { finishWhen, onRefusal, ourWaitingTaps, sendTap, sideState } from "./side.js";

const fields = find("#finish").elements;
const twinOf = (field) => fields[`seen_${field.name}`];
const helpOf = (field) => document.getElementById(`${field.id}-help`);
const textOf = (field) => (field.type === "checkbox" && !field.checked ? "" : field.value);

function show(field, text) {
  if (field.type === "checkbox") field.checked = text !== "";
  else field.value = text;
  twinOf(field).value = text;
}

function type(field) {
  const twin = twinOf(field);
  sendTap({ key: "type", target: field.name, text: textOf(field), seen: twin.value, label: "typed" });
  twin.value = textOf(field);
  field.removeAttribute("aria-invalid");
  helpOf(field).querySelector(".field-error")?.remove();
}

on("input", "#finish input", type);

onRefusal(({ tap, receipt }) => {
  const field = fields[tap.target];
  if (!field || tap.key !== "type") return false;
  const theirs = () => sideState().fields[field.name];
  const problem = make("div", { className: "field-error stack", role: "alert" });
  problem.append(receipt.message);
  if (receipt.outcome === "collided") {
    problem.dataset.collision = "";
    problem.append(
      choice(`Keep ${theirs() || "nothing"}`, () => show(field, theirs())),
      choice(`Use ${tap.text || "nothing"}`, () => {
        twinOf(field).value = theirs();
        type(field);
      }),
    );
  } else if (field.type === "checkbox") {
    show(field, theirs());
  } else {
    twinOf(field).value = theirs();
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
onRedraw(() => {
  const busy = ourWaitingTaps().map((tap) => tap.target);
  for (const [name, text] of Object.entries(sideState()?.fields ?? {})) {
    const field = fields[name];
    if (!field || busy.includes(name) || helpOf(field).querySelector(".field-error")) continue;
    if (field !== document.activeElement || field.type === "checkbox") show(field, text);
  }
});

for (const tap of ourWaitingTaps()) {
  if (tap.key === "type" && fields[tap.target]) show(fields[tap.target], tap.text);
}

finishWhen(() => {
  const undecided = findAll("[data-collision] button");
  undecided[0]?.focus();
  return undecided.length === 0;
});
