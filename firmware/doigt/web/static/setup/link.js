// The table's state, asked for again and again, and the commands that go back.

import { ask } from "../js/code.js";
import { language } from "../js/i18n.js";

/**
 * @typedef {{name: string, status: string, detail: string, remedy: string, code: number | null, pads: string[]}} Finding
 * @typedef {{name: string, title: string, text: string[], picture: string | null, checks: string | null, can_be_tried: boolean}} GuideStep
 * @typedef {[kind: string, back: number | null, count: number]} Copies
 * @typedef {{kit: string | null, seats: number, most_seats: number, parts: Record<string, boolean>, output: string,
 *   deck: string, in_deck: string, decks: string[], box: Copies[], players: number | null, calibrated: boolean}} Choices
 * @typedef {{mode: "play" | "set_up", in_game: boolean, steps: GuideStep[], numbered: string[], step: string,
 *   kits: Record<string, string>, highest_back: number, choices: Choices, outputs: string[], live: Finding[] | null,
 *   tried: Finding[] | null, busy: string | null, prompt: string, pads: Record<string, string>, refusal: string,
 *   mistakes: string[], warnings: Finding[], reported: Finding[] | null, may_record: boolean, trace: string[] | null,
 *   may_switch_off: boolean, off: boolean}} State
 */

const EVERY_MS = 250;
const PATIENCE_MS = 4000;

/** @param {string} name @param {object} fields */
export async function command(name, fields = {}) {
  await ask("/setup", { method: "POST", body: JSON.stringify({ command: name, language, ...fields }) }).catch(() => null);
}

/** @returns {Promise<State>} */
async function look() {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    return await (await ask(`/setup.json?language=${language}`, { signal: giveUp.signal })).json();
  } finally {
    clearTimeout(timer);
  }
}

/** @param {(state: State | null) => void} show gets null while the table does not answer. */
export async function follow(show) {
  for (;;) {
    show(await look().catch(() => null));
    do await new Promise((wake) => setTimeout(wake, EVERY_MS));
    while (document.hidden);
  }
}
