// The fingers that this page holds on the pads. A pad is down while anything holds it: a pointer,
// a key, or the latch, which keeps it down for a mouse or a keyboard that cannot.

import { clockError, tableTime } from "./clock.js";
import { send } from "./link.js";
import { changed, inCall, padSeats, padsAreLive, table } from "./table.js";

export const LATCH = "latch";
const ALIVE_MS = 30;

const holders = new Map(); // pad → what holds it
let alive = null;
let moves = 0; // sent on this connection

export const forgetMoves = () => (moves = 0);

export const isHeld = (pad) => holders.has(pad);
export const heldCount = () => holders.size;
export const isLatched = (pad) => Boolean(holders.get(pad)?.has(LATCH));

// The event's own time dates the move, however late the page gets round to it.
function tell(pad, down, event) {
  moves++;
  send("touch", { pad, down, at: tableTime(event?.timeStamp), error: clockError() });
}

export function hold(holder, pads, event) {
  if (!table.connected || !padsAreLive()) return;
  for (const pad of pads) {
    if (!holders.has(pad)) {
      holders.set(pad, new Set());
      tell(pad, true, event);
    }
    holders.get(pad).add(holder);
  }
  changed();
}

export function letGo(holder, event, pads = [...holders.keys()]) {
  const held = pads.filter((pad) => holders.get(pad)?.delete(holder));
  for (const pad of held.filter((other) => holders.get(other).size === 0)) {
    holders.delete(pad);
    tell(pad, false, event);
  }
  if (held.length) changed();
}

// A key or a finger that leaves takes the latch with it, whichever came first.
export function lift(holder, event) {
  letGo(LATCH, event, heldBy(holder));
  letGo(holder, event);
}

export function toggleLatch(pads, event) {
  if (pads.some(isLatched)) letGo(LATCH, event, pads);
  else hold(LATCH, pads, event);
}

export const heldBy = (holder) => [...holders.keys()].filter((pad) => holders.get(pad).has(holder));

// The table stops the count-in, and blames nobody.
export function loseFingers() {
  if (holders.size === 0) return;
  holders.clear();
  send("cancel");
  changed();
}

// A finger that stays sends nothing, so during a call the page keeps saying that it is awake, and
// how many moves it has sent. If the browser gives it an older one later, the table replays the call.
export function vouchForFingers() {
  if (inCall() && padSeats().length) {
    alive ??= setInterval(() => send("alive", { at: tableTime(), moves }), ALIVE_MS);
  } else {
    clearInterval(alive);
    alive = null;
  }
}

addEventListener("blur", loseFingers);
addEventListener("pagehide", loseFingers);
document.addEventListener("visibilitychange", loseFingers);
