// The steps on which the builder chooses: the kit, the sound output and the deck.

import { fill, h } from "../js/dom.js";
import { _, ngettext, words } from "../js/i18n.js";
import { order } from "./link.js";
import { choice } from "./pieces.js";

/** @import { State } from "./link.js" */

const FEWEST_SEATS = 2;
const BOX = "decks/my-box.toml";

/** @param {State} state */
export function kitChoice({ kits, choices: { kit, seats, most_seats } }) {
  /** @type {[number, string][]} */
  const counts = Array.from({ length: most_seats - FEWEST_SEATS + 1 }, (_each, i) => [FEWEST_SEATS + i, `${FEWEST_SEATS + i}`]);
  return [
    choice("kit", _("Your kit"), Object.entries(kits), kit, (kit) => order("build", { kit })),
    choice("seats", _("Number of seats"), counts, seats, (seats) => order("build", { seats })),
  ];
}

/** @param {State} state */
export function soundChoice({ outputs, choices: { output } }) {
  const names = [...new Set([...outputs, output])].filter(Boolean);
  /** @type {[string, string][]} */
  const options = names.map((name) => [name, outputs.some((each) => each.toLowerCase().includes(name.toLowerCase())) ? name : _("{output} (unplugged)", { output: name })]);
  if (options.length === 0) return h("p.waiting", {}, _("No speaker is plugged in."));
  return choice("output", _("Sound output"), [["", _("Let the table choose")], ...options], output, (output) => order("sound", { output }));
}

/** @param {State} state */
export function deckChoice(state) {
  const { deck, decks, players } = state.choices;
  /** @type {[string, string][]} */
  const options = decks.map((name) => [name, name === BOX ? _("My box") : name.replace(/.*\//, "")]);
  return [
    choice("deck", _("Play with"), [["", _("The usual deck")], ...options], deck, (name) => order("deck", { name })),
    players !== null && h("p", {}, _("This deck is enough for {players} players.", { players })),
    h("details", {}, h("summary", {}, _("Enter the cards of my box")), boxForm(state)),
  ];
}

/** @param {State} state */
function boxForm({ highest_back, choices: { box } }) {
  const kinds = Object.entries(/** @type {{cards: Record<string, {name: string}>}} */ (words).cards);
  const backs = [...Array(highest_back + 1).keys(), null];
  const rows = backs.map((back) => kinds.map(([kind, { name }]) => {
    const value = box.find((copies) => copies[0] === kind && copies[1] === back)?.[2];
    const attributes = { type: "number", inputmode: "numeric", min: 0, max: 99, value, "aria-label": `${name} ${back ?? "+"}` };
    return { kind, back, input: /** @type {HTMLInputElement} */ (h("input", attributes)) };
  }));
  const cards = () => rows.flat().map(({ kind, back, input }) => /** @type {const} */ ([kind, back, Number(input.value)]));
  const total = h("output");
  const oninput = () => fill(total, ngettext("{count} card in all", "{count} cards in all", cards().reduce((sum, each) => sum + each[2], 0)));
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    order("box", { cards: cards() });
  };
  oninput();
  return h("form", { oninput, onsubmit },
    h("p", {}, _("Sort the cards by their face, then by the number on their back, and count each pile.")),
    h("table", {},
      h("thead", {}, h("tr", {}, h("th", {}, _("Back of the card")), kinds.map(([kind, { name }]) => h("th", {}, h("img", { src: `/static/cards/${kind}.svg`, alt: "" }), name)))),
      h("tbody", {}, rows.map((row, i) => h("tr", {}, h("th", {}, backs[i] ?? "+"), row.map(({ input }) => h("td", {}, input))))),
    ),
    h("div.row", {}, total, h("button.button.main", {}, _("Save, and play with these"))),
  );
}
