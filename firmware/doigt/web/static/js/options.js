// The table's options, as the lobby and the menu both offer them.

import { h } from "./dom.js";
import { _, language, languages, setLanguage, words } from "./i18n.js";
import { people, sharers } from "./known.js";
import { send } from "./link.js";
import { choice } from "./pieces.js";
import { changed, role, table } from "./table.js";
import { nameOf } from "./words.js";

const IN_THE_LOBBY = ["start", "calls", "timing", "tempo", "cards", "length"];
const FOR_THE_NEXT_GAME = ["cards", "length"];

const choose = (name, value) => send("choose", { changes: { [name]: value } });

function option(name, { label, values } = words.options[name]) {
  const { options } = table.view;
  const current = { ...options, timing: options.timing.name, tempo: options.timing.tempo }[name];
  return [choice(name, label, values, current, (value) => choose(name, value)), name === "calls" && wayOfCalling()];
}

function wayOfCalling() {
  const { calls, start } = table.view.options;
  const ways = start === "caller"
    ? {
      key: _("Pick your number in secret; the table calls it out when you say."),
      claim: _("Say your number when you like, and tap twice if it was right."),
      voice: _("Say your number when you like; the table's microphone listens."),
    }
    : {
      key: _("Pick your number in secret; the table calls it out."),
      claim: _("Say your number on the beat, and tap twice if it was right."),
      voice: _("Say your number on the beat; the table's microphone listens."),
    };
  return h("p.small.way", {}, ways[calls]);
}

const applies = (name) => name !== "tempo" || table.view.options.start === "beat";

export const lobbyOptions = () => IN_THE_LOBBY.filter(applies).map((name) => option(name));

function moreTime() {
  const { wide } = table.view.options.timing;
  const toggle = (seat) => choose("wide", wide.includes(seat) ? wide.filter((other) => other !== seat) : [...wide, seat].sort());
  return people().length > 0 && choice("wide", words.actions.wide, people().map(({ seat }) => [seat, nameOf(seat)]), wide, toggle);
}

export function menuOptions() {
  const listed = Object.keys(words.options).filter((name) => words.options[name].values.length && applies(name));
  return [
    listed.filter((name) => !(table.view.begun && FOR_THE_NEXT_GAME.includes(name))).map((name) => option(name)),
    option("volume", { label: words.options.volume.label, values: [0, 1, 2, 3, 4].map((level) => [level, level]) }),
    moreTime(),
  ];
}

export async function speak(chosen) {
  await setLanguage(chosen);
  send("speak", { language: chosen });
  changed();
}

// A phone changes its own language; the table's screen changes the table's too.
export function languageChoice() {
  const agreed = table.view.options.lang === language;
  const values = Object.entries(languages);
  const own = choice("language", agreed ? words.options.lang.label : _("This screen"), values, language, async (chosen) => {
    await speak(chosen);
    if (role() === "table") choose("lang", chosen);
  });
  return [own, !agreed && option("lang", { label: _("The table speaks"), values })];
}

let shared = false;

// Until someone chooses, players who share this screen call aloud, and one alone keys the call.
export function suitCalls() {
  const { hello, view } = table;
  if (shared === sharers().length > 1 || !hello.pads || role() !== "table") return;
  shared = !shared;
  const chosen = hello.calls_fixed || "calls" in view.options.chosen || view.options.calls === "voice";
  if (!chosen) send("choose", { changes: { calls: shared ? "claim" : "key" }, guessed: true });
}
