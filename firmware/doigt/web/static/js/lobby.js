// Before a game: who plays, and how. The table keeps the roster, so every page shows the same one.

import { confirmed } from "./dialog.js";
import { h, icon, redraw } from "./dom.js";
import { _, fill, words } from "./i18n.js";
import { send } from "./link.js";
import { toolButtons, toolFacts } from "./menu.js";
import { cardsChoice, languageChoice, playOptions } from "./options.js";
import { badge, button, cardFace, fuse, iconButton } from "./pieces.js";
import { browserChoices, padsOf, role, table } from "./table.js";
import { kinds, nameOf } from "./words.js";

const SEATS = [1, 2, 3, 4, 5, 6, 7, 8];
const BOT_NAMES = ["Zou", "Bip", "Bop", "Zap", "Tic", "Toc", "Pif", "Paf"];
const LONGEST_NAME = 24;

const element = document.getElementById("lobby");
const [tools, hero, seats, voices, options, start, foot] = [
  "div.tools", "header.hero", "ul.seats", "div.voices.paper", "div.options.paper", "div.start", "p.credit",
].map((selector) => h(selector));
element.append(tools, hero, start, h("div.setup", {}, seats, options, voices), foot);

const person = (seat) => ({ seat, name: "", bot: null });
const robot = (seat) => ({ seat, name: BOT_NAMES[seat - 1], bot: "mix" });

// Edits are made to this, so that a second one does not wait for the echo of the first.
let roster = [];
let echoed = "";

function followTable() {
  const told = JSON.stringify(table.view.seats.map(({ seat, name, bot }) => ({ seat, name, bot })));
  if (told !== echoed) roster = JSON.parse((echoed = told));
}

// On the simulator a newcomer finds a game ready to play.
export function furnishLobby() {
  followTable();
  if (!table.hello.pads || role() !== "table" || roster.some(({ bot }) => !bot)) return;
  const free = SEATS.find((seat) => roster.every((other) => other.seat !== seat));
  if (roster.length === 0) setRoster(browserChoices.roster ?? [person(1), robot(2), robot(3)]);
  else if (free) setRoster([person(free), ...roster]);
}

function setRoster(players) {
  roster = players.sort((one, other) => one.seat - other.seat);
  send("roster", { players });
}

function setSeat(seat, player) {
  setRoster([...roster.filter((other) => other.seat !== seat), ...(player ? [player] : [])]);
}

function amend(seat, changes) {
  setSeat(seat, { ...roster.find((other) => other.seat === seat), ...changes });
}

function play() {
  if (roster.some(({ bot }) => !bot)) browserChoices.roster = roster;
  send("start", { players: roster });
}

function learn(lesson) {
  send("learn", { lesson, player: roster.find(({ bot }) => !bot) ?? person(1) });
}

function emptySeat(seat) {
  const add = (kind, picture, label, player, disabled) =>
    button(`${kind}-${seat}`, label, () => setSeat(seat, player), {
      picture, disabled, "aria-label": _("Seat {seat}: add {what}", { seat, what: label }),
    });
  const padless = !table.hello.pads && padsOf(seat).some((pad) => table.view.out.includes(pad));
  return h("li.vacant", {}, badge(seat),
    add("person", "person", _("Player"), person(seat), padless),
    add("bot", "bot", _("Bot"), robot(seat)),
  );
}

function nameField(seat) {
  return h("input", {
    "data-id": `name-${seat}`,
    "data-seat": seat,
    "aria-label": _("Name at seat {seat}", { seat }),
    placeholder: fill(words.player, { seat }),
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    oninput: ({ target }) => amend(seat, { name: target.value.toWellFormed?.() ?? target.value }),
  });
}

function levelField({ seat, name, bot }) {
  const levels = [["random", _("Easy")], ["mix", _("Solid")], ["learner", _("Cunning")]];
  if (levels.every(([value]) => value !== bot)) levels.push([bot, bot.split(/[\\/]/).at(-1)]);
  const attributes = {
    "data-id": `level-${seat}`,
    "aria-label": _("Level of the bot at seat {seat}", { seat }),
    onchange: ({ target }) => amend(seat, { bot: target.value }),
  };
  const all = levels.map(([value, label]) => h("option", { value, selected: value === bot }, label));
  return [h("bdi", {}, name || _("Bot")), h("select", attributes, all)];
}

function takenSeat(player) {
  const { seat, bot } = player;
  return h(`li.colour-${seat}`, { "data-tile": seat },
    badge(seat, bot ? icon("bot") : seat),
    bot ? levelField(player) : nameField(seat),
    h("span.here", { role: "img", "aria-label": _("finger down") }, icon("finger")),
    iconButton(`free-${seat}`, "miss", _("Free seat {seat}", { seat }), () => setSeat(seat, null)),
  );
}

function drawSeats() {
  const at = (seat) => roster.find((other) => other.seat === seat);
  const facts = [roster.map(({ seat, bot }) => [seat, bot]), table.view.out];
  redraw(seats, facts, () => SEATS.map((seat) => (at(seat) ? takenSeat(at(seat)) : emptySeat(seat))));
  for (const input of seats.querySelectorAll("input:not(:focus)")) input.value = at(Number(input.dataset.seat)).name;
  for (const tile of seats.querySelectorAll("[data-tile]")) {
    tile.querySelector(".here").hidden = !table.view.joined.includes(Number(tile.dataset.tile));
  }
  seats.inert = !table.hello.allowed;
}

function voiceButton(seat) {
  const name = nameOf(seat);
  const ask = (action) => () => send("voice", { seat, action });
  if (!table.view.known_voices.includes(seat)) {
    return button(`enrol-${seat}`, _("Learn the voice of {name}", { name }), ask("enrol"), { picture: "voice" });
  }
  const label = _("Forget the voice of {name}", { name });
  return button(`forget-${seat}`, label, confirmed(label, ask("forget")), { picture: "hit" });
}

function drawVoices() {
  const { hello, view } = table;
  const people = view.seats.filter(({ bot }) => !bot);
  voices.hidden = !hello.allowed || view.options.calls !== "voice" || view.options.cards === "box" || !people.length;
  redraw(voices, [people, view.known_voices], () => [
    h("p", {}, _("The table learns a voice in a minute. It remembers those who give a name, and keeps no sound.")),
    h("div.row", {}, people.map(({ seat }) => voiceButton(seat))),
  ]);
}

function startButtons() {
  const { hello, view, prompt } = table;
  return [
    hello.allowed && h("div.row", {},
      button("play", _("Play!"), play, { look: "main.huge", picture: "play", disabled: roster.length < 2 }),
      button("tutorial", _("Learn in a minute"), () => learn("tutorial"), { picture: "learn" }),
      button("practice", _("Practice"), () => learn("practice"), { picture: "target" }),
    ),
    !hello.pads && h("p", {}, prompt),
    hello.pads && roster.length < 2 && h("p", {}, _("It takes two: add a player or a bot.")),
    view.until !== null && fuse(view.until),
  ];
}

export function drawLobby() {
  const { hello, view, prompt } = table;
  followTable();
  redraw(tools, toolFacts(), toolButtons);
  redraw(hero, null, () => [
    h("div.fan", {}, kinds().map((kind) => cardFace(kind, ""))),
    h("div", {},
      h("h1", { lang: "fr" }, h("small", {}, "Le Jeu du"), " Doigt"),
      h("p", {}, _("Lift or stay… and guess how many fingers are left!")),
    ),
  ]);
  redraw(start, [hello.allowed, roster.length < 2, prompt, view.until], startButtons);
  drawSeats();
  drawVoices();
  redraw(options, [view.options, hello.allowed], () => [hello.allowed && [playOptions(), cardsChoice()], languageChoice()]);
  redraw(foot, null, () => words.credit);
}
