// The row of tools, and the menu behind it.

import { closeDialog, closing, confirmed, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { finishButton, finishIsFolded } from "./finish.js";
import { openHelp } from "./help.js";
import { _, words } from "./i18n.js";
import { people } from "./known.js";
import { act } from "./link.js";
import { nameField } from "./lobby.js";
import { languageChoice, menuOptions } from "./options.js";
import { openPhones } from "./phones.js";
import { badge, button, choice, iconButton } from "./pieces.js";
import { togglePanel } from "./side.js";
import { soundIsOn } from "./sound.js";
import { layout, seatsFaceOut } from "./stage.js";
import { browserChoices, offered, offers, role, table, touchScreen } from "./table.js";
import { nameOf } from "./words.js";

const CRAMPED_PX = 300; // a column of all the tools

// With so little room, the tools that are seldom needed are in the menu.
const cramped = () => table.view.phase !== "lobby" && (layout.room === "narrow" || layout.height < CRAMPED_PX);

export const toolFacts = () => [
  soundIsOn(), table.hello.join, offered("pause"), table.view.practice, table.view.begun,
  finishIsFolded(), Boolean(table.view.last), cramped(),
];

function seldomNeeded() {
  const sound = soundIsOn();
  const pause = iconButton("pause", "pause", words.actions.pause, closing(closeDialog, () => act("pause")));
  // It keeps its room when it does not apply, so that the others stay put.
  pause.disabled = !offered("pause");
  return [
    iconButton("help", "help", words.actions.help, openHelp),
    iconButton("sound", sound ? "sound" : "mute", sound ? _("Turn the sound off") : _("Turn the sound on"), () => {
      browserChoices.sound = !sound;
    }),
    table.hello.join && iconButton("phones", "phone", _("Phones"), openPhones),
    table.view.begun && !table.view.practice && pause,
  ];
}

export const toolButtons = () => [
  iconButton("menu", "menu", _("Menu"), openMenu),
  !cramped() && seldomNeeded(),
  table.view.practice && iconButton("quit", "miss", _("Back to the lobby"), () => act("new_game")),
  finishIsFolded() && !(table.view.practice && cramped()) && finishButton(),
];

function chooseSeat(name) {
  const label = (seat) => _("{action}: {name}", { action: words.actions[name], name: nameOf(seat) });
  openDialog(() => _("{action}: who?", { action: words.actions[name] }), () =>
    h("div.row", {}, table.view.seats.map(({ seat }) =>
      button(`${name}-${seat}`, nameOf(seat), confirmed(label(seat), () => act(name, { seat }))),
    )),
  );
}

function openNames() {
  const line = ({ seat, name }) => h("label.row.naming", {}, badge(seat), Object.assign(nameField(seat), { value: name }));
  openDialog(() => _("Names"), (close) => [people().map(line), button("named", _("Close"), close, { look: "main" })]);
}

function commands(close) {
  // A phone is out of the others' sight, so it asks before it changes their game.
  const asks = (name, confirm) => confirm === "always" || (confirm === "by_touch" && role() !== "table");
  const command = ({ name, confirm, for_a_seat: seated }) => {
    const [label, run] = [words.actions[name], () => act(name)];
    if (seated) return button(name, label, () => chooseSeat(name));
    return button(name, label, asks(name, confirm) ? confirmed(label, run) : closing(close, run));
  };
  return h("div.row", {},
    offers().filter(({ name, kind }) => kind === "command" && !(name === "recalibrate" && table.hello.pads)).map(command),
    table.view.begun && people().length > 0 && button("names", _("Names"), openNames),
  );
}

function screenOptions() {
  const keys = [["hold", _("Hold")], ["tap", _("Tap")]];
  const facing = [[false, _("Upright")], [true, _("Facing the players")]];
  return [
    table.hello.pads &&
      choice("keys", touchScreen.matches ? _("Fingers") : _("Keys"), keys, browserChoices.keys ?? "hold", (value) => (browserChoices.keys = value)),
    layout.shared && choice("facing", _("Seats"), facing, seatsFaceOut(), (value) => (browserChoices.facing = value)),
    languageChoice(),
  ];
}

function links(close) {
  const { pages, panels } = table.hello;
  const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  return h("div.row", {},
    document.fullscreenEnabled && button("full", _("Full screen"), closing(close, fullScreen)),
    Object.entries(panels).map(([path, title], i) => button(`panel-${i}`, _(title), closing(close, () => togglePanel({ path })))),
    Object.entries(pages).map(([path, title]) => h("a.button", { href: path }, _(title))),
  );
}

function openMenu() {
  const facts = () => [table.view.options, people().map(({ name }) => name), offers(), browserChoices.keys, seatsFaceOut(), toolFacts()];
  openDialog(() => _("Menu"), (close) => [
    cramped() && h("div.row", {}, seldomNeeded()),
    commands(close),
    h("div.options", {}, menuOptions(), screenOptions()),
    links(close),
  ], facts);
}
