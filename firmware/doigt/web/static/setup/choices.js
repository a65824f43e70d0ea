// The steps on which the builder chooses: the kit, the sound output and the deck.

import { h } from "../js/dom.js";
import { _ } from "../js/i18n.js";
import { boxGrid } from "./box.js";
import { command } from "./link.js";
import { choice } from "./pieces.js";

/** @import { State } from "./link.js" */

const FEWEST_SEATS = 2;
const BOX = "decks/my-box.toml";

/** @param {State} state */
export function kitChoice({ kits, choices: { kit, seats, most_seats, parts } }) {
  /** @type {[number, string][]} */
  const counts = Array.from({ length: most_seats - FEWEST_SEATS + 1 }, (_each, i) => [FEWEST_SEATS + i, `${FEWEST_SEATS + i}`]);
  return [
    choice("kit", _("Your kit"), Object.entries(kits), kit, (kit) => command("build", { kit })),
    choice("seats", _("Number of seats"), counts, seats, (seats) => command("build", { seats })),
    partChoice(parts),
  ];
}

/** @param {Record<string, boolean>} parts */
function partChoice(parts) {
  /** @type {Record<string, string>} */
  const names = {
    speaker: _("A speaker"),
    seat_leds: _("An LED for each seat"),
    piezo: _("A piezo"),
    leds: _("A strip of lights"),
    display: _("A screen"),
  };
  return h("fieldset.parts", {},
    h("legend", {}, _("Untick any part that you are leaving out")),
    Object.entries(parts).map(([part, fitted]) => {
      const onchange = () => command("fit", { part, fitted: !fitted });
      return h("label.row", {}, h("input", { type: "checkbox", checked: fitted, onchange, "data-id": part }), names[part]);
    }),
  );
}

/** @param {State} state */
export function soundChoice({ outputs, choices: { output } }) {
  const names = [...new Set([...outputs, output])].filter(Boolean);
  /** @type {[string, string][]} */
  const options = names.map((name) => [name, outputs.some((each) => each.toLowerCase().includes(name.toLowerCase())) ? name : _("{output} (unplugged)", { output: name })]);
  if (options.length === 0) return h("p.waiting", {}, _("No speaker is plugged in."));
  return choice("output", _("Sound output"), [["", _("Let the table choose")], ...options], output, (output) => command("sound", { output }));
}

/** @param {State} state */
export function deckChoice(state) {
  const { deck, in_deck, decks, players } = state.choices;
  /** @type {[string, string][]} */
  const options = decks.map((name) => [name, name === BOX ? _("My box") : name.replace(/.*\//, "")]);
  return [
    choice("deck", _("Play with"), [["", _("The usual deck")], ...options], deck, (name) => command("deck", { name })),
    players !== null && h("p", {}, in_deck, " ", _("This deck is enough for {players} players.", { players })),
    boxGrid(state),
  ];
}
