// What the table has told this page, with its types. The fields are those of table/view.py.

import { words } from "./i18n.js";
import { table } from "./table.js";

/**
 * @typedef {{ seat: number, name: string, bot: string | null }} Player
 * @typedef {{ seat: number, name: string, waiting: boolean, gone: boolean }} Phone
 * @typedef {{ announcer: number | null, reading: { faults: { pad: string, kind: string }[] } | null }} Call
 * @typedef {object} View
 * @property {string} phase
 * @property {boolean} begun
 * @property {Player[]} seats
 * @property {Player[]} departed
 * @property {number[]} [joined] The seats of the lobby where a finger rests.
 * @property {Call | null} last
 * @property {string | null} outcome
 * @property {number | null} said
 * @property {string | null} doubt
 * @property {number} highest_call
 * @property {boolean} one_finger
 *
 * @typedef {object} Hello
 * @property {boolean} pads Whether the table is simulated, so that every seat's pads are on a page.
 */

export const view = () => /** @type {View} */ (/** @type {unknown} */ (table.view));
export const hello = () => /** @type {Hello} */ (/** @type {unknown} */ (table.hello));

/** @returns {{ count: string }} What the table has put into words. */
export const told = () => table;

export const vocabulary = () => /** @type {Record<string, Record<string, string>>} */ (words);

/** @returns {Phone[]} */
export const phones = () => table.phones;

/** @param {number} seat */
export const hasPhone = (seat) => phones().some((phone) => phone.seat === seat);

export const people = () => view().seats.filter(({ bot }) => !bot);

/** Those who play on the table's own screen. */
export const sharers = () => people().filter(({ seat }) => !hasPhone(seat));
