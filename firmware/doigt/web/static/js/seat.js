// One player's place: name, pile, pads, and the keypad when it is their call.

import { claim, keyCall, ownCall, strike, takeCallBack } from "./call.js";
import { glance } from "./cards.js";
import { adviceFor } from "./coach.js";
import { confirmed } from "./dialog.js";
import { dial } from "./dial.js";
import { h, icon, redraw } from "./dom.js";
import { isHeld } from "./fingers.js";
import { fit } from "./fit.js";
import { _, words } from "./i18n.js";
import { keyName } from "./keyboard.js";
import { act } from "./link.js";
import { phoneSign } from "./phones.js";
import { badge, button, cardBack } from "./pieces.js";
import { say } from "./prompt.js";
import { layout } from "./stage.js";
import {
  countOnShow, inCall, inTutorial, mayClaim, mayComeBack, mayKey, mayStrike, mySeats, numbersUpTo, offered, padSeats, padsAreLive, padsOf,
  shownView, table, touchScreen, wantedPads,
} from "./table.js";
import { nameOf } from "./words.js";

export const seatElement = (seat) => document.getElementById(`seat-${seat}`);

// A small seat has room only for the picture, and the others show only the words.
function labelled(id, picture, label, onclick, look) {
  return button(id, h("span", {}, label), onclick, { picture, look: ["labelled", look].filter(Boolean).join("."), "aria-label": label, title: label });
}

export function buildSeat(seat, playable) {
  const [left, right] = padsOf(seat).map((pad) =>
    h(playable ? "button.pad" : "span.pad", { "data-pads": pad }, icon("finger"), playable && h("kbd")),
  );
  const both = playable && h("button.both", { "data-pads": padsOf(seat).join(" ") });
  const place = h(`div.seat.colour-${seat}`, { id: `seat-${seat}`, role: "group" },
    h("div.who"), h("div.bubble"), h("div.pile"),
    h("div.news", {}, h("div.glance"), h("div.says"), h("div.turn")),
    h("div.pads", {}, left, both, h("div.protest"), right),
  );
  return h(playable ? "div.place.playable" : "div.place", {}, place);
}

export function updateSeat(seat) {
  const element = seatElement(seat);
  const part = (name) => element.querySelector(`.${name}`);
  const shown = shownView();
  const player = table.view.seats.find((other) => other.seat === seat);
  const { cards, top } = shown.seats.find((other) => other.seat === seat) ?? { cards: 0, top: null };
  const calling = shown.announcer === seat;
  const won = table.view.winners.includes(seat);
  const mark = won ? "crown" : calling ? "voice" : player?.bot ? "bot" : phoneSign(seat);
  const { size } = element.parentElement.dataset;

  element.setAttribute("aria-label", nameOf(seat));
  element.classList.toggle("calling", calling || won);
  element.classList.toggle("gone", !player);
  redraw(part("who"), [nameOf(seat), mark, calling && shown.turn], () => [
    badge(seat, mark ? icon(mark) : seat),
    h("bdi", {}, nameOf(seat)),
    calling && h("span.unseen", {}, shown.turn),
  ]);
  redraw(part("pile"), [cards, top, shown.box, Boolean(player)], () => player && !shown.box && pile(cards, top));
  updatePads(element, seat);
  updateTurn(part("turn"), seat);
  const said = saidBy(seat);
  redraw(part("bubble"), said, () => said !== null && h("b", {}, said));
  const protests = size !== "chip" && mySeats().includes(seat) && offered("object");
  redraw(part("protest"), protests, () => protests && labelled(`object-${seat}`, "object", words.actions.object, () => act("object", { seat })));
  const glancing = layout.shared && layout.speaking && size === "full" && player;
  redraw(part("glance"), glancing && [shown.card, shown.second, shown.draw_size, shown.draw_top], () => glancing && glance());
  const concerned = mySeats().includes(seat) && table.view.phase === "waiting" && layout.shared && calling && !table.reveal;
  part("says").hidden = size === "chip" || !(player ? layout.speaking || concerned : mayComeBack().includes(seat));
  if (!part("says").hidden) say(part("says"), seat, 28);
  fit(part("who"), ["full", "chip"].includes(size) && element.clientHeight > 100 ? 26 : 20);
}

function pile(cards, top) {
  const label = top === null ? table.piles[0] : _("{cards}, with {top} on top", { cards: table.piles[cards], top });
  return h("span", { role: "img", "aria-label": label }, cardBack(top), h("span.size", {}, `×${cards}`));
}

function saidBy(seat) {
  const { announcer, called } = table.view;
  if (table.reveal?.verdict?.announcer === seat) return table.reveal.verdict.call;
  return announcer === seat || (layout.shared && layout.speaking) ? called : null;
}

function looksDown(pad, playable) {
  const { view } = table;
  // Before the count, a shared screen must not give a finger away.
  if (inCall()) return playable && padSeats().length === 1 ? isHeld(pad) : view.down.includes(pad);
  return isHeld(pad) || (countOnShow() ?? view).down.includes(pad);
}

function updatePads(element, seat) {
  const playable = element.parentElement.matches(".playable");
  const counted = countOnShow();
  const wanted = counted ? padsOf(seat).filter((pad) => counted.layout.flat().includes(pad)) : wantedPads(seat);
  const choosing = mayKey() && !table.view.keyed && table.view.announcer === seat;
  const awaited = table.view.missing.includes(seat) && !choosing && !table.reveal;
  for (const spot of element.querySelectorAll(".pad")) {
    const pad = spot.dataset.pads;
    const down = looksDown(pad, playable);
    spot.classList.toggle("down", down);
    spot.classList.toggle("spare", wanted.length > 0 && !wanted.includes(pad));
    spot.classList.toggle("awaited", awaited && wanted.includes(pad) && !down);
    spot.classList.toggle("out", !playable && table.view.out.includes(pad));
    if (!playable) continue;
    spot.classList.toggle("idle", !padsAreLive());
    const values = { name: nameOf(seat), key: keyName(pad) };
    spot.setAttribute("aria-label", pad[1] === "L" ? _("{name}: left pad, key {key}", values) : _("{name}: right pad, key {key}", values));
    spot.setAttribute("aria-pressed", down);
    spot.querySelector("kbd").textContent = values.key;
  }
  const both = element.querySelector(".both");
  if (!both) return;
  both.hidden = touchScreen.matches || wanted.length < 2;
  both.textContent = _("both");
}

function updateTurn(element, seat) {
  const { announcer, highest_call: highest, keyed, vote } = table.view;
  const mine = mySeats().includes(seat);
  const { absent, gone, options } = table.view;
  const mayPick = announcer === seat && mayKey() && !table.reveal;
  // The others may only be waiting for this seat's number, so that comes first.
  const mustPick = mayPick && !keyed && options.calls === "key" && gone.length === 0;
  const goingOn = mine && offered("go_on") && !absent.includes(seat) && !mustPick;
  const keying = mayPick && !goingOn;
  const claiming = mayClaim() && table.view.last.announcer === seat;
  const striking = announcer === seat && mayStrike();
  const voting = mine && offered("yes") && vote?.voters.includes(seat) && !(seat in vote.votes);
  const advised = keying && inTutorial() ? adviceFor(table.view).call : null;
  const own = keying && (layout.shared ? keyed : ownCall());
  const ballot = (name) => button(`${name}-${seat}`, words.ballots[name], () => act(name, { seat }));
  const secret = () => (keyed ? labelled("rekey", "replay", _("Change"), takeCallBack) : dial());
  redraw(element, [keying, claiming, striking, voting, goingOn, highest, advised, own, layout.shared], () => [
    keying && (layout.shared ? secret() : keypad(highest, advised)),
    claiming && labelled("claim", "hit", _("That was my call!"), claim, "main"),
    striking && labelled("strike", "voice", words.actions.strike, strike, "main"),
    voting && h("div.ballots", {}, ballot("no"), ballot("yes")),
    goingOn && labelled(`go_on-${seat}`, "play", words.actions.go_on, confirmed(words.actions.go_on, () => act("go_on", { seat }))),
  ]);
}

function keypad(highest, advised) {
  const keys = numbersUpTo(highest).map((number) =>
    button(`key-${number}`, number, () => keyCall(number), {
      look: number === advised && "advised",
      "aria-pressed": String(number === ownCall()),
    }),
  );
  return h("div.keypad", { role: "group", "aria-label": _("Your call") }, keys);
}
