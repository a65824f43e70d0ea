// One player's place: name, pile, pads, and the keypad when it is their call.

import { claim, keyCall } from "./call.js";
import { adviceFor } from "./coach.js";
import { h, icon, redraw } from "./dom.js";
import { isHeld } from "./fingers.js";
import { _ } from "./i18n.js";
import { keyName } from "./keyboard.js";
import { badge, button, cardBack } from "./pieces.js";
import {
  countOnShow, inCall, inTutorial, mayClaim, mayKey, numbersUpTo, padSeats, padsOf, shownView, table, touchScreen,
  wantedPads,
} from "./table.js";
import { nameOf } from "./words.js";

export const seatElement = (seat) => document.getElementById(`seat-${seat}`);

export function buildSeat({ seat }) {
  const playable = padSeats().includes(seat);
  const [left, right] = padsOf(seat).map((pad) =>
    h(playable ? "button.pad" : "span.pad", { "data-pads": pad }, icon("finger"), playable && h("kbd")),
  );
  const both = playable && h("button.both", { "data-pads": padsOf(seat).join(" ") });
  const parts = [h("div.who"), h("div.pile"), h("div.pads", {}, left, both, right), h("div.turn")];
  const place = h(`div.seat.colour-${seat}`, { id: `seat-${seat}`, role: "group" }, parts, h("div.bubble"));
  return h(playable ? "div.place.playable" : "div.place", {}, place);
}

export function updateSeat({ seat, bot }) {
  const element = seatElement(seat);
  const part = (name) => element.querySelector(`.${name}`);
  const shown = shownView();
  const { cards, top } = shown.seats.find((other) => other.seat === seat) ?? { cards: 0, top: null };
  const calling = shown.announcer === seat;
  const won = table.view.winners.includes(seat);
  const mark = won ? "crown" : calling ? "voice" : table.taken.includes(seat) && "phone";

  element.ariaLabel = nameOf(seat);
  element.classList.toggle("calling", calling || won);
  redraw(part("who"), [nameOf(seat), bot, mark, calling && shown.turn], () => [
    badge(seat, bot ? icon("bot") : seat),
    h("bdi", {}, nameOf(seat)),
    mark && h("span.mark", {}, icon(mark)),
    calling && h("span.unseen", {}, shown.turn),
  ]);
  redraw(part("pile"), [cards, top, shown.box], () => !shown.box && pile(cards, top));
  updatePads(element, seat);
  updateTurn(part("turn"), seat);
  const said = saidBy(seat);
  redraw(part("bubble"), said, () => said !== null && h("b", {}, said));
}

function pile(cards, top) {
  const label = top === null ? table.piles[0] : _("{cards}, with {top} on top", { cards: table.piles[cards], top });
  return h("span", { role: "img", "aria-label": label }, cardBack(top), h("span.size", {}, `×${cards}`));
}

function saidBy(seat) {
  const { announcer, called } = table.view;
  if (table.reveal?.verdict?.announcer === seat) return table.reveal.verdict.call;
  return announcer === seat ? called : null;
}

function looksDown(pad, playable) {
  const { view } = table;
  // Before the count, a shared screen must not give a finger away.
  if (inCall()) return playable && padSeats().length === 1 ? isHeld(pad) : view.down.includes(pad);
  return isHeld(pad) || (countOnShow() ?? view).down.includes(pad);
}

function updatePads(element, seat) {
  const playable = padSeats().includes(seat);
  const counted = countOnShow();
  const wanted = counted ? padsOf(seat).filter((pad) => counted.layout.flat().includes(pad)) : wantedPads(seat);
  const choosing = mayKey() && table.view.announcer === seat;
  const awaited = table.view.missing.includes(seat) && !choosing && !table.reveal;
  for (const spot of element.querySelectorAll(".pad")) {
    const pad = spot.dataset.pads;
    const down = looksDown(pad, playable);
    spot.classList.toggle("down", down);
    spot.classList.toggle("spare", wanted.length > 0 && !wanted.includes(pad));
    spot.classList.toggle("awaited", awaited && wanted.includes(pad) && !down);
    spot.classList.toggle("out", !playable && table.view.out.includes(pad));
    if (!playable) continue;
    const values = { name: nameOf(seat), key: keyName(pad) };
    spot.ariaLabel = pad[1] === "L" ? _("{name}: left pad, key {key}", values) : _("{name}: right pad, key {key}", values);
    spot.ariaPressed = down;
    spot.querySelector("kbd").textContent = values.key;
  }
  const both = element.querySelector(".both");
  if (!both) return;
  both.hidden = touchScreen.matches || wanted.length < 2;
  both.textContent = _("both");
}

function updateTurn(element, seat) {
  const { announcer, highest_call: highest } = table.view;
  const keying = announcer === seat && mayKey() && !table.reveal;
  const claiming = announcer === seat && mayClaim();
  const advised = keying && inTutorial() ? adviceFor(table.view).call : null;
  redraw(element, [keying, claiming, highest, advised], () => [
    keying && keypad(highest, advised),
    claiming && button("claim", _("That was my call!"), claim, { look: "main" }),
  ]);
}

function keypad(highest, advised) {
  const keys = numbersUpTo(highest).map((number) =>
    button(`key-${number}`, number, () => keyCall(number), {
      look: number === advised && "advised",
    }),
  );
  return h("div.keypad", { role: "group", "aria-label": _("Your call") }, keys);
}
