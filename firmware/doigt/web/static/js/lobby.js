// Before a game: who plays, and how. The table keeps the roster, so every page shows the same one.

import { crowdingWarning } from "./crowding.js";
import { confirmed } from "./dialog.js";
import { h, icon, redraw } from "./dom.js";
import { _, fill, words } from "./i18n.js";
import { sharers } from "./known.js";
import { send } from "./link.js";
import { toolButtons, toolFacts } from "./menu.js";
import { languageChoice, lobbyOptions, suitCalls } from "./options.js";
import { phoneSign, seatOffer, tooSmall } from "./phones.js";
import { badge, button, cardFace, fuse, iconButton } from "./pieces.js";
import { isTooSmall } from "./stage.js";
import { browserChoices, padsOf, phoneAt, role, table } from "./table.js";
import { LONGEST_NAME, kinds, nameOf } from "./words.js";

const SEATS = [1, 2, 3, 4, 5, 6, 7, 8];
const BOT_NAMES = ["Zou", "Bip", "Bop", "Zap", "Tic", "Toc", "Pif", "Paf"];

const element = document.getElementById("lobby");
const [tools, hero, seats, voices, options, start, foot] = [
  "div.tools", "header.hero", "ul.seats", "div.voices.paper", "div.options.paper", "div.start", "p.credit",
].map((selector) => h(selector));
element.append(tools, hero, start, h("div.setup", {}, seats, options, voices), foot);

const tiles = SEATS.map(() => seats.appendChild(h("li")));

const person = (seat) => ({ seat, name: table.view.options.names[seat - 1] ?? "", bot: null });
const robot = (seat) => ({ seat, name: BOT_NAMES[seat - 1], bot: "mix" });

const roster = () => table.view.seats.map(({ seat, name, bot }) => ({ seat, name, bot }));
const freeSeats = () => SEATS.filter((seat) => roster().every((other) => other.seat !== seat));
const setSeat = (seat, player) => send("place", { seat, player });

function lastPlayers() {
  const last = browserChoices.roster ?? [person(1), robot(2), robot(3)];
  return last.map((player) => (player.bot ? player : person(player.seat)));
}

// On the simulator a newcomer finds a game ready to play.
export function furnishLobby() {
  if (!table.hello.pads || role() !== "table" || roster().some(({ bot }) => !bot)) return;
  const players = roster().length ? freeSeats().slice(0, 1).map(person) : lastPlayers();
  send("suggest", { players });
}

// Whoever is alone plays against two bots. The table fills the seats in, since a name may be on its way.
function play() {
  if (role() === "table" && sharers().length) browserChoices.roster = roster().filter(({ seat }) => !phoneAt(seat));
  send("play");
}

function setUpLink() {
  const page = table.view.options.untested && Object.keys(table.hello.pages).find((path) => path.includes("setup"));
  return page && h("a.button", { href: page }, words.titles[page]);
}

function learn(lesson) {
  const player = roster().find(({ seat, bot }) => !bot && (role() === "table" || role() === seat));
  send("learn", { lesson, player: player ?? person(1) });
}

function emptySeat(seat) {
  const add = (kind, picture, label, player, disabled) =>
    button(`${kind}-${seat}`, label, () => setSeat(seat, player()), {
      picture, disabled, "aria-label": _("Seat {seat}: add {what}", { seat, what: label }),
    });
  const padless = !table.hello.pads && padsOf(seat).some((pad) => table.view.out.includes(pad));
  // Nothing lies where the cross was.
  return h("div.tile.vacant", {}, badge(seat),
    add("person", "person", _("Player"), () => person(seat), padless),
    add("bot", "bot", _("Bot"), () => robot(seat)),
    h("span.blank"),
  );
}

export function nameField(seat) {
  return h("input", {
    "data-id": `name-${seat}`,
    "data-seat": seat,
    "aria-label": _("Name at seat {seat}", { seat }),
    placeholder: fill(words.player, { seat }),
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    oninput: ({ target }) => send("name", { seat, name: target.value.toWellFormed?.() ?? target.value }),
  });
}

function levelField({ seat, name, bot }) {
  const levels = Object.entries(words.levels);
  if (levels.every(([value]) => value !== bot)) levels.push([bot, bot.split(/[\\/]/).at(-1)]);
  const attributes = {
    "data-id": `level-${seat}`,
    "aria-label": _("Level of the bot at seat {seat}", { seat }),
    onchange: ({ target }) => setSeat(seat, { seat, name, bot: target.value }),
  };
  const all = levels.map(([value, label]) => h("option", { value, selected: value === bot }, label));
  return [h("bdi", {}, name || _("Bot")), h("select", attributes, all)];
}

function takenSeat(player) {
  const { seat, bot } = player;
  return h(`div.tile.colour-${seat}`, { "data-tile": seat },
    h("span.here"),
    bot ? levelField(player) : nameField(seat),
    iconButton(`free-${seat}`, "miss", _("Free seat {seat}", { seat }), () => setSeat(seat, null)),
  );
}

// Each seat is redrawn by itself, so that a name being typed outlives changes to the others.
function drawSeats() {
  SEATS.forEach((seat, i) => {
    const [tile, player] = [tiles[i], roster().find((other) => other.seat === seat)];
    const facts = player ? [player.bot, player.bot && player.name] : { out: table.view.out };
    redraw(tile, facts, () => (player ? takenSeat(player) : emptySeat(seat)));
    tile.classList.toggle("own", role() === seat);
    if (!player) return;
    const input = tile.querySelector("input:not(:focus)");
    if (input) input.value = player.name;
    const sign = table.view.joined.includes(seat) ? "finger" : phoneSign(seat) ?? (player.bot && "bot");
    const label = { finger: _("finger down"), phone: _("on a phone"), gone: _("phone gone"), bot: _("Bot") }[sign];
    const here = tile.querySelector(".here");
    redraw(here, sign, () => (sign ? h("span", { role: "img", "aria-label": label }, badge(seat, icon(sign))) : badge(seat)));
  });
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
  const { view } = table;
  const people = view.seats.filter(({ bot }) => !bot);
  voices.hidden = view.options.calls !== "voice" || view.options.cards === "box" || !people.length;
  redraw(voices, [people, view.known_voices], () => [
    h("p", {}, _("The table learns a voice in ten seconds. It remembers those who give a name, and keeps no sound.")),
    h("div.row", {}, people.map(({ seat }) => voiceButton(seat))),
  ]);
}

function startButtons() {
  const { hello, view, prompt } = table;
  return [
    h("div.row", {},
      button("play", _("Play!"), play, { look: "main.huge", picture: "play", disabled: roster().length === 0 }),
      button("tutorial", _("Learn in a minute"), () => learn("tutorial"), { picture: "learn" }),
      button("practice", _("Practice"), () => learn("practice"), { picture: "target" }),
    ),
    seatOffer(),
    setUpLink(),
    typeof role() === "number" && h("p", {}, _("{name}, you have seat {seat}.", { name: nameOf(role()), seat: role() })),
    !hello.pads && typeof role() !== "number" && h("p", {}, prompt),
    roster().length === 1 && h("p", {}, _("Alone, you play against two bots.")),
    isTooSmall() ? h("div.warning.paper", {}, tooSmall()) : crowdingWarning() && h("p.warning.paper", {}, crowdingWarning()),
    view.until !== null && fuse(view.until),
  ];
}

export function drawLobby() {
  const { view, prompt } = table;
  suitCalls();
  redraw(tools, toolFacts(), toolButtons);
  redraw(hero, null, () => [
    h("div.fan", {}, kinds().map((kind) => cardFace(kind, ""))),
    h("div", {},
      h("h1", { lang: "fr" }, h("small", {}, "Le Jeu du"), " Doigt"),
      h("p", {}, _("Lift or stay… and guess how many fingers are left!")),
    ),
  ]);
  redraw(start, [Math.min(2, roster().length), prompt, view.until, view.options.untested, role(), nameOf(role()), crowdingWarning(), isTooSmall() && roster().length], startButtons);
  drawSeats();
  drawVoices();
  redraw(options, view.options, () => [lobbyOptions(), languageChoice()]);
  redraw(foot, null, () => words.credit);
}
