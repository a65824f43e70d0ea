// Touches and the mouse.

import { byTapping, touchesCancelled } from "./crowding.js";
import { LATCH, heldBy, heldCount, hold, isLatched, letGo, lift, loseFingers, toggleLatch } from "./fingers.js";
import { inCall, padsOf, seatOf, table, wantedPads } from "./table.js";

const CLICK_MS = 250;
const MOUSE = "mouse";

const stage = document.getElementById("stage");
let mousePress = null;
let pointerType = "mouse"; // of the last press

const padsUnder = (event) => event.target.closest("button[data-pads]")?.dataset.pads.split(" ");

// One mouse has to do for two fingers: it rests both, and lifts the pad that it pressed.
function pressWithMouse(pads, event) {
  if (pads.some(isLatched)) return letGo(LATCH, event, pads);
  hold(MOUSE, pads, event);
  mousePress = { pads, at: event.timeStamp, wanted: 0 };
  followMouse(event);
}

// The mouse may have been down since before the card was turned.
export function followMouse(event) {
  if (!mousePress) return;
  const { pads } = mousePress;
  const seat = seatOf(pads[0]);
  const wanted = table.view.phase === "waiting" ? wantedPads(seat).length : 0;
  if (wanted === mousePress.wanted) return;
  mousePress.wanted = wanted;
  const others = padsOf(seat).filter((pad) => !pads.includes(pad));
  if (wanted === 2) hold(LATCH, others, event);
  else if (wanted === 1) letGo(LATCH, event, others);
}

stage.addEventListener("pointerdown", (event) => {
  pointerType = event.pointerType;
  const pads = padsUnder(event);
  if (!pads || event.button !== 0 || pointerType === "mouse") return;
  if (byTapping() && (table.view.phase === "waiting" || inCall())) toggleLatch(pads, event);
  else hold(event.pointerId, pads, event);
});

// Only this event says whether the system counts a second click.
stage.addEventListener("mousedown", (event) => {
  const pads = padsUnder(event);
  if (pads && event.button === 0 && pointerType === "mouse") pressWithMouse(pads, event);
});

addEventListener("pointerup", (event) => {
  if (event.pointerType !== "mouse") return lift(event.pointerId, event);
  const clicked = mousePress && event.timeStamp - mousePress.at < CLICK_MS && table.view.phase === "waiting";
  if (clicked) hold(LATCH, mousePress.pads, event);
  mousePress = null;
  letGo(MOUSE, event);
});

addEventListener("pointercancel", (event) => {
  if (heldBy(event.pointerId).length === 0) return;
  touchesCancelled(heldCount());
  loseFingers();
});

// A click that no pointer made comes from Enter, or from a screen reader.
stage.addEventListener("click", (event) => {
  const pads = padsUnder(event);
  if (pads && event.detail === 0) toggleLatch(pads, event);
});

// No menu, zoom, scroll or selection under a resting finger; and a click leaves the focus alone,
// so that the space bar stays a pad.
for (const type of ["touchstart", "touchmove", "mousedown", "contextmenu", "gesturestart", "dragstart"]) {
  stage.addEventListener(type, (event) => event.preventDefault(), { passive: false });
}
