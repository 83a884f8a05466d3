// The deal being counted: what the server last said, and the taps that it has not yet answered.

import { find, on, onRedraw } from "./dom.js";
import { send, waitingTaps } from "./outbox.js";
import { forget, keysFrom, read, write } from "./store.js";

const WEEK_MS = 7 * 24 * 3600 * 1000;
const { draft } = find("main").dataset;
const drawers = [];
let state = JSON.parse(find("#live").dataset.state);
let drawIsDue = false;

export let team = Number(find("main").dataset.team);
/** What this phone alone knows about a side: its tab, selection, unsent words and undo list. */
export let cursor = readCursor();

export const deal = () => state;
export const side = () => state.sides[team];
export const waitingFor = (number) =>
  waitingTaps().filter((tap) => tap.draft === draft && tap.team === number);

/** A field's text, as it will be once the waiting taps have arrived. */
export function fieldText(name) {
  const texts = waitingFor(team).map((tap) => tap.sets?.[name]);
  return texts.filter((text) => text !== undefined).pop() ?? side().fields[name] ?? "";
}

/** Send a tap that can be undone. `tap.sets` holds the fields that it changes. */
export function press(tap) {
  const { tab, selected } = cursor;
  const before = Object.keys(tap.sets ?? {}).map((name) => [name, fieldText(name)]);
  const id = sendTap({ tab, target: selected, ...tap });
  const undoable = [...cursor.undoable, { id, tab, selected, sets: Object.fromEntries(before) }];
  moveCursor({ undoable });
  return id;
}

export function sendTap(tap) {
  const revision = Number(find(`#felt-${team}`).dataset.seen);
  const id = send({ ...tap, draft, team, revision, at: Date.now() });
  document.dispatchEvent(new CustomEvent("tap:sent", { detail: tap }));
  draw();
  return id;
}

export function type(name, text) {
  press({ key: "type", target: name, text, sets: { [name]: text } });
}

export function step(name, by) {
  const count = Math.max((parseInt(fieldText(name), 10) || 0) + by, 0);
  press({ key: by > 0 ? "step_up" : "step_down", target: name, sets: { [name]: `${count || ""}` } });
}

export function showTeam(number) {
  team = number;
  cursor = readCursor();
  history.replaceState(null, "", teamUrl());
  document.dispatchEvent(new Event("team:shown"));
  document.dispatchEvent(new Event("poll:now"));
  draw();
}

export function moveCursor(changes) {
  write(`cursor:${draft}:${team}`, Object.assign(cursor, changes, { at: Date.now() }));
  draw();
}

export function onDraw(drawer) {
  drawers.push(drawer);
  draw();
}

/** Once for each tap or reply, however many things it changed. */
export function draw() {
  if (drawIsDue) return;
  drawIsDue = true;
  queueMicrotask(() => {
    drawIsDue = false;
    for (const drawer of drawers) drawer();
  });
}

function readCursor() {
  return read(`cursor:${draft}:${team}`) ?? { tab: "books", selected: "", undoable: [] };
}

function teamUrl() {
  return find(`[data-team-link="${team}"]`).getAttribute("href");
}

// Both ask for the side that is on the screen.
on("htmx:configRequest", "#poller", (_, { detail }) => (detail.path = teamUrl()));
on("htmx:configRequest", "#outbox", (_, { detail }) => (detail.path += `?draft=${draft}&team=${team}`));

onRedraw(() => {
  state = JSON.parse(find("#live").dataset.state);
  draw();
});
document.addEventListener("taps:settled", draw);

for (const key of keysFrom("cursor:")) {
  // eslint-disable-next-line es-x/no-array-prototype-at, es-x/no-string-prototype-at -- a time
  if (Date.now() - read(key)?.at > WEEK_MS) forget(key);
}
