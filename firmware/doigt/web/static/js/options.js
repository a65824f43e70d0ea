// The table's options, as the lobby and the menu both offer them.

import { h } from "./dom.js";
import { _, language, languages, setLanguage, words } from "./i18n.js";
import { send } from "./link.js";
import { choice } from "./pieces.js";
import { changed, role, table } from "./table.js";

function option(field, label, choices, current = table.view.options[field]) {
  return choice(field, label, choices, current, (value) => send("configure", { [field]: value }));
}

export async function speak(chosen) {
  await setLanguage(chosen);
  send("speak", { language: chosen });
  changed();
}

// A phone changes its own language; the table's screen changes the table's too.
export function languageChoice() {
  return choice("language", words.actions.language, Object.entries(languages), language, async (lang) => {
    await speak(lang);
    if (role() === "table") send("configure", { lang });
  });
}

export function playOptions() {
  const { timing, calls } = table.view.options;
  const ways = {
    key: _("Pick your number in secret; the table calls it out."),
    claim: _("Say your number on the beat, and tap twice if it was right."),
    voice: _("Say your number on the beat; the table's microphone listens."),
  };
  return [
    option("timing", words.actions.timing, Object.entries(words.timings), timing.name),
    option("tempo", _("Pace"), [[800, _("Slow")], [600, _("Normal")], [450, _("Fast")]], timing.tempo),
    option("calls", _("Calls"), [["key", _("In secret")], ["claim", _("Aloud")], ["voice", _("Microphone")]]),
    h("p.small.way", {}, ways[calls]),
  ];
}

export const cardsChoice = () => option("cards", words.actions.cards, Object.entries(words.card_modes));

export const volumeChoice = () => option("volume", words.actions.volume, [0, 1, 2, 3, 4].map((level) => [level, level]));
