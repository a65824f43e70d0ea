// Keys are taken by their place, so the same ones serve on QWERTY and AZERTY.

import { claim, keyCall, strike } from "./call.js";
import { heldBy, hold, letGo, lift, toggleLatch } from "./fingers.js";
import { language } from "./i18n.js";
import {
  browserChoices, changed, inCall, isMine, mayClaim, mayKey, mayStrike, padSeats, padsOf, seatOf, tabChoices, table, wantedPads,
} from "./table.js";

const ALONE = "FJ";
const TOGETHER = ["AS", "KL", "CV", "TY", "QW", "OP", "NM", "FG"];
const AZERTY = { KeyA: "Q", KeyQ: "A", KeyW: "Z", KeyM: "," };

let layout = null;
navigator.keyboard?.getLayoutMap().then((map) => {
  layout = map;
  changed();
}, () => {});

// A seat keeps its keys until the lobby, whoever leaves or turns to a phone.
function keysOf(seat) {
  const given = tabChoices.keys ?? {};
  if (seat in given) return given[seat];
  const here = [...table.view.seats, ...table.view.departed].filter(isMine).map((each) => each.seat).sort();
  for (const other of here.filter((each) => !(each in given))) {
    const used = Object.values(given).join("");
    const free = TOGETHER.find((pair) => ![...pair].some((letter) => used.includes(letter)));
    given[other] = here.length === 1 && !used ? ALONE : free;
  }
  tabChoices.keys = given;
  return given[seat];
}

const codeOf = (pad) => `Key${keysOf(seatOf(pad))[pad[1] === "L" ? 0 : 1]}`;

// The space bar stands for whichever of its seat's pads the card in play wants.
export function followKeyboard() {
  const { phase } = table.view;
  if (phase === "lobby" && tabChoices.keys) tabChoices.keys = null;
  const held = heldBy("Space");
  const wanted = held.length && phase === "waiting" ? wantedPads(seatOf(held[0])) : [];
  if (wanted.length === 0) return;
  const [spare, missing] = [held.filter((pad) => !wanted.includes(pad)), wanted.filter((pad) => !held.includes(pad))];
  if (missing.length) hold("Space", missing);
  letGo("Space", undefined, spare);
}

export function keyName(pad) {
  const code = codeOf(pad);
  const guess = (language === "fr" && AZERTY[code]) || code.at(-1);
  return layout?.get(code)?.toUpperCase() ?? guess;
}

function padsFor(event) {
  const seats = padSeats();
  // While fingers are wanted the space bar is one, wherever the focus is. Enter presses a button.
  const forAButton = event.target.closest("button:not([data-pads])") && !(inCall() || ["waiting", "claim"].includes(table.view.phase));
  if (event.code === "Space" && seats.length === 1 && !forAButton) {
    const wanted = wantedPads(seats[0]);
    return wanted.length ? wanted : [`${seats[0]}R`];
  }
  return seats.flatMap(padsOf).filter((pad) => codeOf(pad) === event.code);
}

function callByKey(event) {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code);
  if (digit && mayKey() && digit[1] <= table.view.highest_call) keyCall(Number(digit[1]));
  else if (event.key === "Enter" && !event.repeat && mayClaim()) claim();
  else if (event.key === "Enter" && !event.repeat && mayStrike()) strike();
  else return;
  event.preventDefault();
}

addEventListener("keydown", (event) => {
  const elsewhere = event.target.closest("input, select") || document.querySelector("dialog[open]");
  if (!table.view || !event.code || elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const pads = padsFor(event);
  if (pads.length === 0) return callByKey(event);
  event.preventDefault();
  if (event.repeat) return;
  const tapping = browserChoices.keys === "tap" && (table.view.phase === "waiting" || inCall());
  if (tapping) toggleLatch(pads, event);
  else hold(event.code, pads, event);
});

addEventListener("keyup", (event) => {
  if (heldBy(event.code).length) event.preventDefault(); // or Firefox presses the focused button
  lift(event.code, event);
});
