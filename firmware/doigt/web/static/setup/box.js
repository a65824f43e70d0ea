// The grid into which the cards of a box are counted. The phone keeps the counts until they are saved.

import { fill, h } from "../js/dom.js";
import { _, ngettext, words } from "../js/i18n.js";
import { command } from "./link.js";
import { button } from "./pieces.js";

/** @import { Copies, State } from "./link.js" */

/** @returns {Copies[] | null} */
const unsaved = () => JSON.parse(sessionStorage.getItem("box") ?? "null");

/** @param {Copies[]} cards */
const inWords = (cards) => cards.filter((copies) => copies[2] > 0).map(String).sort().join();

/** Forgets the phone's counts once the table has the same. @param {State} state */
export function noteSaved({ choices: { box } }) {
  const cards = unsaved();
  if (cards && inWords(cards) === inWords(box)) sessionStorage.removeItem("box");
}

/**
 * Gives a command that leaves a step. From the grid's, the table takes the counts first, or refuses them and stays.
 * @param {string} from @param {string} name @param {object} fields
 */
export function leave(from, name, fields = {}) {
  const cards = from === "deck" && unsaved();
  return cards ? command("box", { cards, then: { command: name, ...fields } }) : command(name, fields);
}

/** @param {State} state */
export function boxGrid(state) {
  return h("details", { open: unsaved() !== null }, h("summary", {}, _("Enter the cards of my box")), boxForm(state));
}

/** @param {State} state */
function boxForm(state) {
  const shown = unsaved() ?? state.choices.box;
  const kinds = Object.entries(/** @type {{cards: Record<string, {name: string}>}} */ (words).cards);
  const backs = [...Array(state.highest_back + 1).keys(), null];
  const rows = backs.map((back) => kinds.map(([kind, { name }]) => {
    const value = shown.find((copies) => copies[0] === kind && copies[1] === back)?.[2] || null;
    const attributes = { type: "number", inputmode: "numeric", min: 0, max: 99, value, "aria-label": `${name} ${back ?? "+"}` };
    return { kind, back, input: /** @type {HTMLInputElement} */ (h("input", attributes)) };
  }));
  const cards = () => rows.flat().map(({ kind, back, input }) => /** @type {const} */ ([kind, back, Number(input.value)]));
  const total = h("output");
  const addUp = () => fill(total, ngettext("{count} card in all", "{count} cards in all", cards().reduce((sum, each) => sum + each[2], 0)));
  const oninput = () => {
    addUp();
    if (form.reportValidity()) sessionStorage.setItem("box", JSON.stringify(cards()));
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    command("box", { cards: cards() });
  };
  const discard = () => {
    sessionStorage.removeItem("box");
    form.replaceWith(boxForm(state));
  };
  addUp();
  const form = /** @type {HTMLFormElement} */ (h("form", { oninput, onsubmit },
    h("p", {}, _("Sort the cards by their face, then by the number on their back, and count each pile.")),
    h("table", {},
      h("thead", {}, h("tr", {}, h("th", {}, _("Back of the card")), kinds.map(([kind, { name }]) => h("th", {}, h("img", { src: `/static/cards/${kind}.svg`, alt: "" }), name)))),
      h("tbody", {}, rows.map((row, i) => h("tr", {}, h("th", {}, backs[i] ?? "+"), row.map(({ input }) => h("td", {}, input))))),
    ),
    total,
    h("button.button.main", {}, _("Save, and play with these")),
    button("discard", _("Discard my changes"), discard),
  ));
  return form;
}
