// The counting screen: which team and which way it shows, and finishing a side.

import "./by-cards.js";
import { selectBox } from "./by-count.js";
import { showUnaddedWords } from "./by-words.js";
import {
  cursor, deal, draw, fieldText, moveCursor, onDraw, sendTap, showTeam, side, team, type, waitingFor,
} from "./deal.js";
import { enableControls, find, findAll, on, onRedraw, openPopup, setText } from "./dom.js";
import { showReasons, showRefusal } from "./notice.js";
import { afterDelivery, isHoldingAction } from "./outbox.js";
import "./shortcuts.js";
import { read, write } from "./store.js";

const CARDS = "cards";
const COUNT = "points";
const page = find("main").dataset;
const isCorrection = "correction" in page;
let way = page.askedWay || side().way || read("way") || page.usualWay;
let lastKey = "";
let isLeaving = false;

on("click", "#switch-way", () => {
  way = way === CARDS ? COUNT : CARDS;
  lastKey = "";
  write("way", way);
  draw();
});

on("click", "[data-team-link]", ({ dataset }, event) => {
  event.preventDefault();
  showTeam(Number(dataset.teamLink));
});
document.addEventListener("team:shown", () => (way = side().way ?? read("way") ?? way));
document.addEventListener("tap:sent", ({ detail }) => (lastKey = detail.key));
// Words may be of either way, so the screen follows them.
onRedraw(() => {
  if (lastKey === "say" && waitingFor(team).every((tap) => tap.key === "say")) way = side().way ?? way;
});

on("click", "[data-key=undo]", () => {
  const last = cursor.undoable.pop();
  if (!last) return showRefusal("There is nothing to undo on this phone.");
  // The fixed id keeps a second tab from undoing the same tap again.
  sendTap({ id: `undo-${last.id}`, key: "undo", target: last.id, sets: last.sets, label: "undo" });
  moveCursor({ tab: last.tab, selected: last.selected });
});

on("submit", "#finish", (_, event) => {
  event.preventDefault();
  if (showUnaddedWords() || isHoldingAction()) return;
  if (lacksLeftovers()) openPopup("no-leftovers");
  else finish();
});

on("click", "#enter-leftovers", () => selectBox("left_points"));
on("click", "[data-cancelled]", ({ dataset }) => {
  type("meld_is_net", "y");
  if (dataset.cancelled === "then-finish") finish();
});

/** Some tables cancel their leftovers against the count, and some forget them. */
function lacksLeftovers() {
  const count = fieldText("meld_points");
  const isAnswered = ["left_points", "meld_is_net", "total"].some(fieldText) || /[-−]/.test(count);
  return way === COUNT && count && !isAnswered && !(side().isAlone && fieldText("went_out"));
}

function finish() {
  if (side().reasons.length && waitingFor(team).length === 0) return showReasons();
  const next = nextTeam();
  sendTap({ key: "finish" });
  if (next !== undefined) return showTeam(next);
  afterDelivery(() => {
    isLeaving = true;
    location.replace(deal().isOpen ? deal().nextUrl : location.href);
  });
}

document.addEventListener("tap:refused", (event) => {
  const { tap, receipt } = event.detail;
  if (tap.key !== "finish" || tap.draft !== page.draft) return;
  event.preventDefault();
  // Once the next team is begun, going back would put the next taps on the wrong side.
  if (lastKey !== "finish" && tap.team !== team) {
    return showRefusal(`${deal().sides[tap.team].label}: ${receipt.message}`);
  }
  showTeam(tap.team);
  showReasons();
});

function isFinished(number) {
  const last = waitingFor(number).pop();
  return last ? last.key === "finish" : deal().sides[number].isFinished;
}

const unfinishedOthers = () => [...deal().sides.keys()].filter((n) => n !== team && !isFinished(n));

function nextTeam() {
  const isFree = (number) => !deal().sides[number].isTaken && !deal().sides[number].needsRuling;
  const free = isCorrection ? [] : unfinishedOthers().filter(isFree);
  return free.find((number) => number > team) ?? free[0];
}

function finishLabel() {
  if (isHoldingAction() || isLeaving) return "Saving…";
  if (isCorrection) return "Save";
  if (nextTeam() !== undefined) return "Next team";
  return unfinishedOthers().length ? "Done" : "Save deal";
}

onDraw(() => {
  const { label, total, isBegun, isTwice } = side();
  const waiting = waitingFor(team).length;
  const isClosed = !deal().isOpen && !isLeaving;
  document.body.dataset.way = isTwice ? CARDS : way;
  document.body.dataset.colour = team % 8;
  document.body.classList.toggle("counted-twice", isTwice);
  find("#closed").hidden = !isClosed;
  find("#finish").hidden = isClosed;
  setText(find("#team-name"), label);
  setText(find("#running-total"), total);
  setText(find("#kept"), waiting ? `· ${waiting} waiting` : isBegun && !isCorrection ? "· kept" : "");
  setText(find("#finish-button span"), finishLabel());
  if (!waiting) setText(find("#spoken"), `${label}, total ${total}`);
  findAll("[data-team-link] b").forEach((figure, number) => setText(figure, deal().sides[number].total));
});
enableControls();
