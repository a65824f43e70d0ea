// Keys are taken by their place, so the same ones serve on QWERTY and AZERTY.

import { claim, keyCall } from "./call.js";
import { hold, letGo, toggleLatch } from "./fingers.js";
import { language } from "./i18n.js";
import {
  browserChoices, changed, inCall, mayClaim, mayKey, padSeats, padsOf, seatOf, table, wantedPads,
} from "./table.js";

const ALONE = ["FJ"];
const TOGETHER = ["AS", "KL", "CV", "TY", "QW", "OP", "NM", "FG"];
const AZERTY = { KeyA: "Q", KeyQ: "A", KeyW: "Z", KeyM: "," };

let layout = null;
navigator.keyboard?.getLayoutMap().then((map) => {
  layout = map;
  changed();
}, () => {});

function codeOf(pad) {
  const seats = padSeats();
  const pair = (seats.length === 1 ? ALONE : TOGETHER)[seats.indexOf(seatOf(pad))];
  return `Key${pair[pad[1] === "L" ? 0 : 1]}`;
}

export function keyName(pad) {
  const code = codeOf(pad);
  const guess = (language === "fr" && AZERTY[code]) || code.at(-1);
  return layout?.get(code)?.toUpperCase() ?? guess;
}

function padsFor(event) {
  const seats = padSeats();
  const onButton = event.target.closest("button:not([data-pads])");
  if (event.code === "Space" && seats.length === 1 && !onButton) {
    const wanted = wantedPads(seats[0]);
    return wanted.length ? wanted : [`${seats[0]}R`];
  }
  return seats.flatMap(padsOf).filter((pad) => codeOf(pad) === event.code);
}

function callByKey(event) {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code);
  if (digit && mayKey() && digit[1] <= table.view.highest_call) keyCall(Number(digit[1]));
  else if (event.key === "Enter" && !event.repeat && mayClaim()) claim();
  else return;
  event.preventDefault();
}

addEventListener("keydown", (event) => {
  const elsewhere = event.target.closest("input, select, aside") || document.querySelector("dialog[open]");
  if (!table.view || !event.code || elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const pads = padsFor(event);
  if (pads.length === 0) return callByKey(event);
  event.preventDefault();
  if (event.repeat) return;
  const tapping = browserChoices.keys === "tap" && (table.view.phase === "waiting" || inCall());
  if (tapping) toggleLatch(pads, event);
  else hold(event.code, pads, event);
});

addEventListener("keyup", (event) => letGo(event.code, event));
