// Practice: each lift against the window, and the run of the last few.

import { h } from "./dom.js";
import { band, mark, place } from "./finish.js";
import { _, ngettext, words } from "./i18n.js";
import { table } from "./table.js";
import { msText } from "./words.js";

const KEPT = 12;
const SPOT_ON_MS = 40;

let tries = []; // { ms, fault }, or null where the finger stayed

export function notePractice(event) {
  if (event.event === "started") tries = [];
  if (event.event !== "count") return;
  // Of two fingers, the one at fault is shown, or else the one further from the beat.
  const [fault] = event.faults;
  const ms = fault?.ms ?? Object.values(event.lifts).sort((one, other) => Math.abs(other) - Math.abs(one))[0];
  tries = [...tries, ms === undefined ? null : { ms, fault: fault?.kind }].slice(-KEPT);
}

export const practiceFacts = () => ["practice", tries, table.view.timing, table.lane];

function judgement(last) {
  if (last === undefined) return [_("Practice"), _("How close to the beat can you lift?")];
  if (last === null) return ["—", _("stayed")];
  const praise = Math.abs(last.ms) <= SPOT_ON_MS ? _("spot on!") : _("on time");
  return [msText(last.ms), last.fault ? words.faults[last.fault] : praise];
}

export function practiceTarget() {
  const { timing } = table.view;
  const lifts = tries.filter(Boolean);
  const [figure, remark] = judgement(tries.at(-1));
  const mean = Math.round(lifts.reduce((sum, { ms }) => sum + ms, 0) / lifts.length);
  const summary = ngettext("{count} lift, mean {mean}", "{count} lifts, mean {mean}", lifts.length, { mean: msText(mean) });
  return h("div.practice.paper", {},
    h("p", {}, h("b", {}, figure), " ", remark),
    h("div.lane", {}, band(timing), lifts.map(({ ms, fault }) => mark(place(ms), fault))),
    h("p", {}, lifts.length ? summary : "\u00a0"),
  );
}
