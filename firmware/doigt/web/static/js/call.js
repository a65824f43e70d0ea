// The announcer's call, from the keypad or the keyboard.

import { act, send } from "./link.js";
import { mySeats, role, table } from "./table.js";

let keyed = null;

export function keyCall(number) {
  keyed = { seat: table.view.announcer, number };
  send("key", keyed);
}

export const claim = () => act("claim");

// The secret number, for a reminder on a screen that no other player looks at; otherwise null.
export function ownCall() {
  const { view } = table;
  if (!view.keyed || keyed?.seat !== view.announcer || !mySeats().includes(keyed.seat)) return null;
  const alone = role() === keyed.seat || view.seats.filter(({ bot }) => !bot).length === 1;
  return alone ? keyed.number : null;
}
