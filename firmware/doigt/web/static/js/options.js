// The table's options, as the lobby and the menu both offer them.

import { h } from "./dom.js";
import { _, language, languages, setLanguage, words } from "./i18n.js";
import { sharers } from "./known.js";
import { send } from "./link.js";
import { choice } from "./pieces.js";
import { browserChoices, changed, role, table } from "./table.js";

function option(field, label, choices, current = table.view.options[field]) {
  return choice(field, label, choices, current, (value) => {
    if (field === "calls") browserChoices.callsChosen = true;
    send("configure", { [field]: value });
  });
}

export async function speak(chosen) {
  await setLanguage(chosen);
  send("speak", { language: chosen });
  changed();
}

// A phone changes its own language; the table's screen changes the table's too.
export function languageChoice() {
  const { lang } = table.view.options;
  const agreed = lang === language;
  const own = choice("language", agreed ? words.actions.language : _("This screen"), Object.entries(languages), language, async (chosen) => {
    await speak(chosen);
    if (role() === "table") send("configure", { lang: chosen });
  });
  return [own, !agreed && option("lang", _("The table speaks"), Object.entries(languages))];
}

let shared = false;

// Until someone chooses, players who share this screen call aloud, and one alone keys the call.
export function suitCalls() {
  const { hello, view } = table;
  if (shared === sharers().length > 1 || !hello.pads || role() !== "table") return;
  shared = !shared;
  const chosen = hello.calls_fixed || browserChoices.callsChosen || view.options.calls === "voice";
  if (!chosen) send("configure", { calls: shared ? "claim" : "key" });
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
    option("tempo", words.actions.tempo, Object.entries(words.tempos).map(([ms, name]) => [Number(ms), name]).reverse(), timing.tempo),
    option("calls", _("Calls"), [["key", _("In secret")], ["claim", _("Aloud")], ["voice", _("Microphone")]]),
    h("p.small.way", {}, ways[calls]),
  ];
}

export const cardsChoice = () => option("cards", words.actions.cards, Object.entries(words.card_modes));

export const gameChoices = () => [
  option("length", words.actions.length, Object.entries(words.lengths)),
  option("pace", words.actions.pace, Object.entries(words.paces)),
];

export const volumeChoice = () => option("volume", words.actions.volume, [0, 1, 2, 3, 4].map((level) => [level, level]));
