// A phone's way in: type a name, and the table finds it a seat.

import { confirmed } from "./dialog.js";
import { h, icon, redraw } from "./dom.js";
import { loseFingers } from "./fingers.js";
import { _ } from "./i18n.js";
import { people, taken, view } from "./known.js";
import { send } from "./link.js";
import { badge } from "./pieces.js";
import { browserChoices, changed, role, tabChoices } from "./table.js";
import { LONGEST_NAME, nameOf } from "./words.js";

/** @type {{ role?: string | number }} */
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

/** @param {string | number} chosen A role, or a seat. */
export function become(chosen) {
  loseFingers();
  refusal = "";
  tab.role = chosen;
  announceSeat(true);
}

export function announceSeat(insist = false) {
  send("sit", { seat: typeof role() === "number" ? role() : null, phone: phone(), insist });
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

const askForSeat = () => send("join", { name: browser.name ?? "", phone: phone() });

function nameForm() {
  const input = h("input", { "data-id": "own-name", maxlength: LONGEST_NAME, autocomplete: "nickname", required: true });
  input.value = browser.name ?? "";
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    browser.name = input.value.toWellFormed?.() ?? input.value;
    input.blur();
    askForSeat();
    changed();
  }
  const sit = h("button.button.main", { "data-id": "join" }, _("Sit down"));
  return h("form", { onsubmit }, h("label", {}, _("Your name"), input), sit);
}

/** @param {{ seat: number }} player */
function seatButton({ seat }) {
  const [name, busy] = [nameOf(seat), taken().includes(seat)];
  const sit = () => become(seat);
  const onclick = busy ? confirmed(_("{name} is on another phone. Take this seat?", { name }), sit) : sit;
  return h("button.button", { "data-id": `sit-${seat}`, onclick, "data-taken": busy },
    badge(seat), h("bdi", {}, name), busy && [icon("phone"), h("small", {}, _("taken"))],
  );
}

export function drawJoin() {
  if (refusal === "playing" && view().phase === "lobby") {
    refusal = "";
    askForSeat();
  }
  /** @type {Record<string, string>} */
  const refusals = {
    taken: _("Another screen has taken your seat."),
    gone: _("Your seat has gone. Sit down again for another."),
    full: _("All eight seats are taken."),
    playing: _("A game is under way. You will have a seat at the next one."),
  };
  status.textContent = refusals[refusal] ?? "";
  redraw(form, null, nameForm);
  redraw(seats, [people(), taken()], () => [
    people().length > 0 && [h("p", {}, _("Or say who you are:")), h("div.row", {}, people().map(seatButton))],
    h("button.button", { "data-id": "watch", onclick: () => become("scoreboard") }, _("Just watch")),
  ]);
}
