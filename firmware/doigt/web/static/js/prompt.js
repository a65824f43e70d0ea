// The one thing to read: what has just happened, or what to do now.

import { beatTrack } from "./beat.js";
import { ownCall } from "./call.js";
import { adviceFor } from "./coach.js";
import { h, icon, redraw } from "./dom.js";
import { _, words } from "./i18n.js";
import { keyName } from "./keyboard.js";
import { fuse } from "./pieces.js";
import {
  browserChoices, inCall, inPractice, inTutorial, mayClaim, mayKey, padSeats, table, touchScreen, wantedPads,
} from "./table.js";
import { nameOf } from "./words.js";

const element = document.getElementById("prompt");

// A headline, and a line beneath it.
export function instruction() {
  const { view, prompt } = table;
  const advice = inTutorial() && view.card ? adviceFor(view) : null;
  if (inCall()) return ["", advice?.move ?? (inPractice() ? _("Lift right on the fourth beat.") : `${reminder()} ${prompt}`)];
  if (view.phase === "claim") {
    const how = mayClaim() && !touchScreen.matches ? `${prompt} ${_("Or press Enter.")}` : prompt;
    return [table.count, how];
  }
  if (view.phase !== "waiting") return [prompt, ""];
  if (mayKey()) {
    const headline = _("{name}, pick your call!", { name: nameOf(view.announcer) });
    return [headline, advice?.why ?? _("How many fingers will stay down, yours included?")];
  }
  return awaitedFingers(advice);
}

function reminder() {
  return ownCall() === null ? "" : _("Your call is {number}.", { number: ownCall() });
}

function awaitedFingers(advice) {
  const { view, prompt } = table;
  const seats = padSeats();
  const turn = reminder() || view.turn;
  const aloud = view.options.calls !== "key" && !view.keyed && seats.includes(view.announcer);
  const told = advice && view.announcer === seats[0] && view.keyed ? advice.move : advice?.why;
  if (seats.length !== 1 || !view.missing.includes(seats[0])) {
    if (told) return [prompt, told];
    return turn ? [turn, prompt] : [prompt, ""];
  }
  const next = aloud ? _("Say your call aloud on the fourth beat.") : words.lift_or_stay;
  const practice = inPractice() && _("Lift right on the fourth beat.");
  return [howToRest(wantedPads(seats[0])), told ?? (practice || [turn, next].filter(Boolean).join(" "))];
}

function howToRest(pads) {
  if (touchScreen.matches) return pads.length === 2 ? _("Hold both pads") : _("Hold your pad");
  const [key, other] = pads.map(keyName);
  if (browserChoices.keys === "tap") return other ? _("Tap {key} and {other}", { key, other }) : _("Tap {key}", { key });
  return other ? _("Hold {key} and {other}, or a pad", { key, other }) : _("Hold {key}, or your pad", { key });
}

export function drawPrompt() {
  const { view, reveal } = table;
  const outcome = reveal?.verdict?.outcome;
  const [headline, detail] = outcome ? [words.outcomes[outcome], reveal.told.join(" ")] : instruction();
  const counting = inCall() && view.beat;
  redraw(element, [headline, detail, counting, view.until, outcome], () => {
    const lead = counting ? beatTrack() : h("p.headline", { "data-outcome": outcome }, outcome && icon(outcome), headline);
    return [lead, h("p.detail", {}, detail), view.until !== null && !outcome && fuse(view.until)];
  });
}
