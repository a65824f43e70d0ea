// The count-in: seen, heard and felt. It follows the table's clock, not the arrival of messages.

import { msUntil } from "./clock.js";
import { h, icon } from "./dom.js";
import { silenceCountIn, soundCountIn } from "./sound.js";
import { mySeats, reducedMotion, table } from "./table.js";

const stage = document.getElementById("stage");
let followed = null;
let timers = [];

// Sets `data-tick` on the stage, from 0 to 4, for the style sheets.
export function followBeat() {
  const beat = table.connected ? table.view.beat : null;
  if (beat === followed) return;
  followed = beat;
  timers.forEach(clearTimeout);
  silenceCountIn();
  delete stage.dataset.tick;
  if (beat === null) return;
  const { ticks, timing: { tempo, closes } } = table.view;
  stage.dataset.tick = 0;
  stage.style.setProperty("--tempo", `${tempo}ms`);
  timers = [...ticks, beat].map((at, i) => setTimeout(strike, msUntil(at), ticks.length ? i + 1 : 4, at === beat));
  soundCountIn(ticks.map(msUntil), msUntil(beat), closes + table.hello.hold_ms);
}

function strike(tick, onTheBeat) {
  stage.dataset.tick = tick;
  if (mySeats().length && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(onTheBeat ? 120 : 25);
  }
}

// Three dots and the finger, with a line that reaches each on its tick.
export function beatTrack() {
  const line = h("span.line");
  if (!reducedMotion.matches) {
    const delay = msUntil(table.view.ticks[0]);
    const duration = msUntil(table.view.beat) - delay;
    line.animate({ scale: ["0 1", "1 1"] }, { duration, delay, fill: "both" });
  }
  const pips = table.view.ticks.map((_at, i) => h(`span.pip.pip-${i + 1}`));
  return h("div.beat", { "aria-hidden": "true" }, line, pips, h("span.pip.pip-4", {}, icon("finger")));
}
