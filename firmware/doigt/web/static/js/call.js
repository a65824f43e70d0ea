// The announcer's call, from the keypad or the keyboard.

import { act, send } from "./link.js";
import { mySeats, role, tabChoices, table } from "./table.js";

export function keyCall(number) {
  tabChoices.keyed = { seat: table.view.announcer, number };
  send("key", tabChoices.keyed);
}

export function takeCallBack() {
  tabChoices.keyed = null;
  send("key", { seat: table.view.announcer, number: null });
}

export const strike = () => act("strike", { seat: table.view.announcer });

export const claim = () => act("claim");

// The secret number, for a reminder on a screen that no other player looks at; otherwise null.
export function ownCall() {
  const { view } = table;
  const { keyed } = tabChoices;
  if (!view.keyed || keyed?.seat !== view.announcer || !mySeats().includes(keyed.seat)) return null;
  const alone = role() === keyed.seat || view.seats.filter(({ bot }) => !bot).length === 1;
  return alone ? keyed.number : null;
}
