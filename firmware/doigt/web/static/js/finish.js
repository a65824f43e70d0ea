// The photo finish: every lift of the last call against the window, with the table's rulings.

import { openDialog } from "./dialog.js";
import { h, icon, redraw } from "./dom.js";
import { rules } from "./help.js";
import { _, words } from "./i18n.js";
import { act } from "./link.js";
import { badge, button, iconButton } from "./pieces.js";
import { layout } from "./stage.js";
import { inCall, inPractice, mySeats, numbersUpTo, offers, padsOf, role, table } from "./table.js";
import { stamp, summary } from "./verdict.js";
import { msText, nameOf, signed } from "./words.js";

const element = document.getElementById("finish");

// From milliseconds to a percentage of the lane.
export function place(ms) {
  const [first, last] = table.lane;
  return Math.max(0, Math.min(100, (100 * (ms - first)) / (last - first)));
}

const stretch = (selector, from, to) => h(selector, { "--from": `${from}%`, "--to": `${to}%` });

// With no count-in nothing is early, and the window is drawn from the call.
const opening = ({ opens, start }) => (start === "caller" ? 0 : opens);

export function band(timing) {
  return [stretch("span.window", place(opening(timing)), place(timing.closes)), h("span.zero", { "--from": `${place(0)}%` })];
}

export function mark(at, fault) {
  return h(fault ? "span.lift.fault" : "span.lift", { "--from": `${at}%` }, fault && icon("miss"));
}

// What the pad felt, from one end of the lane to the other.
function curve(depths) {
  const points = depths.map((depth, i) => `${((100 * i) / (depths.length - 1)).toFixed(1)}% ${100 - depth}%`);
  return h("span.curve", { "--outline": `polygon(0 100%, ${points.join()}, 100% 100%)` });
}

// The finger's curve, or else a bar for as long as the finger was down, and a mark where it left.
function trace(pad, reading) {
  const moves = reading.moves[pad] ?? [];
  const edges = [0, ...moves.map(place), 100];
  const bars = edges.flatMap((from, i) => (i % 2 === 0 && i + 1 < edges.length ? stretch("span.bar", from, edges[i + 1]) : []));
  const fault = reading.faults.some((other) => other.pad === pad);
  return h("div.trace", {}, table.curves[pad] ? curve(table.curves[pad]) : bars, moves.length > 0 && mark(edges[1], fault));
}

function seatRow(seat, { reading, timing }) {
  const pads = padsOf(seat).filter((pad) => reading.layout.flat().includes(pad));
  const fault = reading.faults.find(({ pad }) => pads.includes(pad));
  const lifts = pads.flatMap((pad) => reading.moves[pad]?.[0] ?? []);
  let result = lifts.length === 1 ? msText(lifts[0]) : lifts.map(signed).join(" ") || _("stayed");
  if (fault) result = words.faults[fault.kind];
  return h("li", { title: fault && msText(fault.ms) },
    h("span.runner", {}, badge(seat), h("bdi", {}, nameOf(seat))),
    h("div.lane", {}, band(timing), pads.map((pad) => trace(pad, reading))),
    h(fault ? "b.result.fault" : "span.result", {}, result),
  );
}

function voiceRow({ number, onset_ms: onset, timing }) {
  return h("li", {},
    h("span.runner", {}, icon("voice"), _("Heard: {number}", { number })),
    h("div.lane", {}, band(timing), mark(place(onset))),
    h("span.result", {}, msText(onset)),
  );
}

function axis(timing) {
  const label = (ms) => h("span.tick", { "--from": `${place(ms)}%` }, signed(ms));
  return h("li.axis", { "aria-hidden": "true" }, h("span"), h("div.lane", {}, label(opening(timing)), label(timing.closes)));
}

function timeline(call) {
  const seats = [...new Set(call.reading.layout.flat().map((pad) => Number(pad[0])))].sort();
  const heard = call.onset_ms !== null && call.number !== null;
  const rows = seats.map((seat) => seatRow(seat, call));
  return h("ul.timeline", {}, rows, heard && voiceRow(call), axis(call.timing));
}

function rule(ruling) {
  if (ruling !== "correct") return act(ruling);
  // The call may have been made on another card than the one now in play.
  const highest = Math.max(...table.view.last.reading.layout.map((card) => card.length));
  openDialog(() => words.actions[ruling], (close) =>
    h("div.row", {}, numbersUpTo(highest).map((number) =>
      button(`correct-${number}`, number, () => {
        act(ruling, { number });
        close();
      }),
    )),
  );
}

const mayRule = () => !table.view.box && (role() === "table" || mySeats().length > 0);

// Each ruling has a slot of its own, so that none comes under the pointer that pressed its opposite.
function rulings() {
  const allowed = offers().filter(({ kind }) => kind === "ruling").map(({ name }) => name);
  const source = table.view.last?.source;
  const slots = ["void", "validate", ...(source === "key" ? [] : ["reject", "grant"]), ...(source === "voice" ? ["correct"] : [])];
  return [...new Set([...slots, ...allowed])].map((ruling) => allowed.includes(ruling) && ruling);
}

// Who overruled the table, for as long as that stands.
export function ruledBy() {
  const { ruled } = table.view;
  if (!ruled || (ruled.seat && ruled.seat === ruled.by)) return "";
  const action = ruled.seat ? _("{name} is out of the game", { name: nameOf(ruled.seat) }) : words.actions[ruled.action];
  return ruled.by ? _("{name} decided: {action}", { name: nameOf(ruled.by), action }) : _("The table's screen decided: {action}", { action });
}

const facts = () => [table.view.last, table.count, table.curves, table.view.outcome, mayRule() && rulings(), ruledBy(), table.view.options.start, table.view.seats.map(({ name }) => name)];

function sheet(title) {
  const { last, outcome } = table.view;
  return last && [
    h("header", {},
      title && h("h2", {}, title),
      h("p.summary", {}, ruledBy() || summary()),
      outcome && stamp(outcome),
    ),
    last.reading && timeline(last),
    mayRule() && h("div.rulings", {}, rulings().map((ruling) => (ruling ? button(ruling, words.actions[ruling], () => rule(ruling)) : h("span")))),
  ];
}

const primer = () => h("ol.primer", {}, rules().slice(0, 3).map((line) => h("li", {}, line)));

// With too little room in the centre, it is behind a button.
export function finishIsFolded() {
  const cramped = !["wide", "tall"].includes(layout.room) || layout.height < 150 + 19 * table.view.seats.length;
  return cramped && table.view.begun && !inPractice();
}

export function finishButton() {
  const open = () => openDialog(() => _("Photo finish"), () => h("div.finish", {}, sheet()), facts);
  return Object.assign(iconButton("finish", "target", _("Photo finish"), open), { disabled: !table.view.last });
}

export function drawFinish() {
  element.hidden = finishIsFolded() || inPractice();
  element.classList.toggle("past", inCall());
  element.classList.toggle("ruled", mayRule());
  element.style.setProperty("--players", table.view.seats.length);
  redraw(element, element.hidden || facts(), () => !element.hidden && (sheet(_("Photo finish")) ?? primer()));
}
