// What each event sets off: sounds, the reveal of a verdict, cards in flight.

import { flyCards } from "./cards.js";
import { msUntil } from "./clock.js";
import { closeDialog } from "./dialog.js";
import { throwConfetti } from "./ending.js";
import { LATCH, letGo, loseFingers } from "./fingers.js";
import { openHelp } from "./help.js";
import { mention, narrate, warn } from "./notices.js";
import { notePractice } from "./practice.js";
import { callOut, jingle } from "./sound.js";
import { changed, inPractice, mySeats, table } from "./table.js";

// How long a verdict has the seats to itself. After that it is still beside the cards.
const REVEAL_MS = { hit: 1600, miss: 700, replay: 1600 };
const ENDS_A_REVEAL = ["count_in", "armed", "started", "lobby", "undone", "left", "returned", "game_over", "paused", "vote_opened"];

let revealTimer = null;

export function endReveal() {
  clearTimeout(revealTimer);
  table.reveal = null;
}

function reveal(verdict, told, before) {
  endReveal();
  // A ruling takes cards back first, so they cannot fly from where they were.
  const afresh = verdict.ruling !== null;
  table.reveal = { verdict, told, before: afresh ? table.view : before };
  revealTimer = setTimeout(() => {
    if (!afresh) flyCards(verdict);
    endReveal();
    if (mySeats().includes(table.view.announcer)) jingle("your_turn", 0);
    changed();
  }, REVEAL_MS[verdict.outcome]);
}

// `told` is the event in sentences, and `before` the view that it changed.
export function happen(event, told, before) {
  const text = told.join(" ");
  if (event.event === "armed" && table.reveal?.verdict.ruling === null) flyCards(table.reveal.verdict);
  if (ENDS_A_REVEAL.includes(event.event)) endReveal();
  if (inPractice()) notePractice(event);
  switch (event.event) {
    case "notice":
    case "pad_trouble":
    case "short_deck":
      return warn(text, event.event === "pad_trouble");
    case "stopped":
      if (before.timing.start === "caller") return; // nothing must tell that a finger moved
      jingle("stopped");
      return text && mention(text);
    case "undone":
    case "left":
    case "too_late":
    case "returned":
    case "score":
    case "practised":
    case "confirmation_ended":
    case "vote_closed":
      return text && mention(text);
    case "requested":
      if (["help", "rules"].includes(event.request)) return openHelp();
      return text && mention(text);
    case "started":
      table.remark = "";
      break;
    case "lobby":
      loseFingers();
      break;
    case "armed":
    case "count_in":
      if (!table.hello.pads && document.querySelector("dialog[open] .kinds")) closeDialog();
      break;
    case "beat":
      if (event.call !== null) setTimeout(callOut, msUntil(event.at), event.call);
      break;
    case "claimed":
    case "let_go":
      jingle("your_turn", 0);
      break;
    case "count":
      letGo(LATCH);
      break;
    case "verdict":
      reveal(event, told, before);
      jingle(event.outcome);
      break;
    case "game_over":
      throwConfetti();
      jingle("game_over");
      break;
  }
  narrate(text);
}
