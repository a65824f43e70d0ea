// Marks the players' names in a sentence, so that a small box can show their badges instead.

import { h } from "./dom.js";
import { view } from "./known.js";
import { nameOf } from "./words.js";

const WORTH_SHORTENING = 5; // letters; a shorter name might also be part of a word

/** @param {string} sentence */
export function withNames(sentence) {
  const seats = new Map([...view().seats, ...view().departed].map(({ seat }) => [nameOf(seat), seat]));
  const names = [...seats.keys()].filter((name) => name.length >= WORTH_SHORTENING).sort((one, other) => other.length - one.length);
  if (!sentence || names.length === 0) return sentence;
  const anyName = new RegExp(`(${names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`);
  return sentence.split(anyName).map((part, i) => {
    const seat = seats.get(part);
    return i % 2 ? h(`span.name.colour-${seat}`, { "data-seat": seat }, h("span", {}, part)) : part;
  });
}

/**
 * The same for several sentences, of which the smallest boxes keep only the last.
 * @param {string} text
 */
export function sentences(text) {
  const last = text.lastIndexOf(". ") + 1;
  if (last === 0) return withNames(text);
  return [h("span.gloss", {}, withNames(text.slice(0, last))), withNames(text.slice(last))];
}
