// The tutorial: one short game against two bots that never lift. The advice depends on the table
// alone, so it holds after a slip or a reload.

import { _ } from "./i18n.js";
import { byCaller } from "./table.js";
import { nameOf } from "./words.js";

const EVERYONE = 3;

// What to call, if it is the pupil's turn; why; and what to do on the beat.
export function adviceFor(view) {
  const caller = view.seats.find(({ seat }) => seat === view.announcer);
  const double = view.card === "double";
  if (caller.bot && byCaller()) {
    const why = _("{name} will call 3. Lift as soon as you see it, to make it miss!", { name: nameOf(caller.seat) });
    return { call: null, why, move: _("Lift as soon as the number is called!") };
  }
  if (caller.bot) {
    const why = _("{name} will call 3. Lift on the fourth beat to make it miss!", { name: nameOf(caller.seat) });
    return { call: null, why, move: double ? _("Lift both fingers on the fourth beat!") : _("Lift on the fourth beat!") };
  }
  const loot = view.card === "thief" && view.seats.some(({ bot, top }) => bot && top === "2");
  if (loot) {
    const why = _("Call 2 and lift: two fingers stay, and you steal the bots' 2s.");
    return { call: 2, why, move: byCaller() ? _("Lift when you like: that makes the call!") : _("Lift on the fourth beat!") };
  }
  const why = double
    ? _("Call 3 and stay. Either card will do.")
    : _("Guess how many fingers stay down. These bots never lift: call 3 and stay.");
  return { call: EVERYONE, why, move: byCaller() && view.called === null ? _("Have it called out, and stay down!") : _("Stay down until the count!") };
}
