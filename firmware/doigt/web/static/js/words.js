// The names of things.

import { fill, words } from "./i18n.js";
import { table } from "./table.js";

export const LONGEST_NAME = 24;

export const kinds = () => Object.keys(words.cards);

export function nameOf(seat) {
  return [...table.view.seats, ...table.view.departed].find((other) => other.seat === seat)?.name || fill(words.player, { seat });
}

export const signed = (ms) => (ms < 0 ? `−${-ms}` : `+${ms}`);
export const msText = (ms) => `${signed(ms)}\u00a0ms`;
