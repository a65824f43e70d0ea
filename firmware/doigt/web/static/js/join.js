// A phone's way in: type a name, and the table finds it a seat.

import { closing, confirmed, openDialog } from "./dialog.js";
import { h, icon, redraw } from "./dom.js";
import { loseFingers } from "./fingers.js";
import { _ } from "./i18n.js";
import { hasPhone, people, phones, view } from "./known.js";
import { send } from "./link.js";
import { badge, button } from "./pieces.js";
import { browserChoices, role, tabChoices } from "./table.js";
import { LONGEST_NAME, nameOf } from "./words.js";

/** @type {{ role?: string | number, name?: string }} */
const tab = tabChoices;

/** @type {{ phone?: string, name?: string }} */
const browser = browserChoices;

const element = /** @type {HTMLElement} */ (document.getElementById("join"));
const [form, status, seats] = ["div", "p.status", "div.sitters"].map((selector) => h(selector));
status.setAttribute("role", "alert");
element.append(h("div.paper", {}, h("h1", { lang: "fr" }, "Le Jeu du Doigt"), form, status, seats));

let refusal = ""; // why this phone has no seat, as the server says it

// Tells this phone from another when it comes back to its seat.
const phone = () => (browser.phone ??= Math.random().toString(36).slice(2));

/** @param {"table" | "scoreboard" | "guest"} chosen */
export function become(chosen) {
  loseFingers();
  refusal = "";
  tab.role = chosen;
  announceRole();
}

/** At each connection. A table that has restarted knows a phone only by its seat and its name. */
export function announceRole() {
  if (typeof role() === "number") send("join", { phone: phone(), name: tab.name ?? "", seat: role() });
  else send("use", { role: role() });
}

/** The table is deleting everyone, so this page must not bring a name back. */
export function forgetNames() {
  for (const key of ["name", "roster"]) [localStorage, sessionStorage].forEach((storage) => storage.removeItem(key));
  if (typeof role() === "number") tab.role = "guest";
}

export function rememberName() {
  const own = phones().find(({ seat }) => seat === role());
  if (own && own.name !== tab.name) tab.name = own.name;
}

/** @param {number} seat */
export function seated(seat) {
  refusal = "";
  tab.role = seat;
}

/** @param {string} why */
export function unseated(why) {
  loseFingers();
  refusal = why;
  tab.role = "guest";
}

const askForSeat = () => send("join", { phone: phone(), name: browser.name ?? "" });

/** @param {number} seat */
const sit = (seat) => send("sit", { phone: phone(), seat });

/** @param {number} seat */
const inUse = (seat) => view().begun || hasPhone(seat) || Boolean(view().joined?.includes(seat));

/** Those whom a newcomer might be. */
const everyone = () => [...people(), ...view().departed.filter(({ bot }) => !bot)];

/** @param {string} name */
function joinAs(name) {
  const namesake = everyone().find((other) => inUse(other.seat) && other.name.localeCompare(name.trim(), undefined, { sensitivity: "accent" }) === 0);
  if (!namesake) return askForSeat();
  const question = () => _("{name} already has seat {seat}. Is that you?", namesake);
  openDialog(question, (/** @type {() => void} */ close) =>
    h("div.row", {},
      button("same", _("Yes, that is me"), closing(close, () => sit(namesake.seat))),
      button("another", _("No, I am another player"), closing(close, askForSeat), { picture: undefined, look: "main" }),
    ),
  );
}

function nameForm() {
  const input = h("input", { "data-id": "own-name", maxlength: LONGEST_NAME, autocomplete: "nickname", required: true });
  input.value = browser.name ?? "";
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    browser.name = input.value.toWellFormed?.() ?? input.value;
    input.blur();
    joinAs(input.value);
  }
  const submit = h("button.button.main", { "data-id": "join" }, _("Sit down"));
  return h("form", { onsubmit }, h("label", {}, _("Your name"), input), submit);
}

/** @param {{ seat: number }} player */
function seatButton({ seat }) {
  const [name, busy] = [nameOf(seat), hasPhone(seat)];
  const question = busy ? _("{name} is on another phone. Take this seat?", { name }) : _("{name} is playing here. Take this seat?", { name });
  const onclick = inUse(seat) ? confirmed(question, () => sit(seat)) : () => sit(seat);
  return h("button.button", { "data-id": `sit-${seat}`, onclick, "data-taken": busy },
    badge(seat), h("bdi", {}, name), busy && [icon("phone"), h("small", {}, _("taken"))],
  );
}

export function drawJoin() {
  /** @type {Record<string, string>} */
  const refusals = {
    taken: _("Another screen has taken your seat."),
    gone: _("Your seat has gone. Sit down again for another."),
    full: _("All eight seats are taken."),
  };
  status.textContent = refusals[refusal] ?? "";
  redraw(form, null, nameForm);
  redraw(seats, [everyone(), everyone().map(({ seat }) => [inUse(seat), hasPhone(seat)])], () => [
    everyone().length > 0 && [h("p", {}, _("Or say who you are:")), h("div.row", {}, everyone().map(seatButton))],
    h("button.button", { "data-id": "watch", onclick: () => become("scoreboard") }, _("Just watch")),
  ]);
}
