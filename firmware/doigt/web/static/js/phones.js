// With --lan: the QR code, the table's code, and what this screen is for.

import { linkAnswer, unlock } from "./code.js";
import { closeDialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { _ } from "./i18n.js";
import { become } from "./join.js";
import { reconnect } from "./link.js";
import { button, choice } from "./pieces.js";
import { role, table } from "./table.js";

const refusal = (answer) => ({ wait: _("Too many tries. Wait a minute."), wrong: _("That is not the code.") })[answer];

let asking = false;

// A link with a wrong code leads to the form, and a right code leads out of it.
export function followLock() {
  if (table.hello.allowed && asking) closeDialog();
  asking = false;
  if (!table.hello.allowed && refusal(linkAnswer)) openPhones();
}

function codeForm() {
  asking = true;
  const answer = h("p", { role: "alert" }, refusal(linkAnswer));
  const input = h("input", { autocomplete: "off", autocapitalize: "characters", maxlength: 24, required: true });
  async function onsubmit(event) {
    event.preventDefault();
    const result = await unlock(input.value).catch(() => "wait");
    if (result === "open") return reconnect();
    answer.textContent = refusal(result);
  }
  return [
    h("p", {}, _("Anyone may watch. To play, scan the table's QR code or give its code.")),
    h("form.row", { onsubmit }, h("label.row", {}, _("The table's code"), input), h("button.button.main", {}, _("Join"))),
    answer,
  ];
}

function invitation(close) {
  const { url, code } = table.hello.join;
  const use = (chosen) => {
    become(chosen);
    close();
  };
  const roles = [["guest", _("A seat")], ["scoreboard", _("A scoreboard")], ["table", _("The table")]];
  return [
    choice("role", _("Use this screen as"), roles, typeof role() === "number" ? "guest" : role(), use),
    h("div.invitation", {},
      h("img", { src: "/qr.svg", alt: _("QR code of the table") }),
      h("p", {}, _("Scan this, or open {url} and give the code:", { url }), h("b", {}, code)),
    ),
  ];
}

export function openPhones() {
  const build = (close) => (table.hello.allowed ? invitation(close) : codeForm());
  openDialog(() => _("Phones"), build, () => table.hello.allowed && role());
}

// On a scoreboard, the way in is in plain sight.
export function seatOffer() {
  const sit = () => (table.hello.allowed ? become("guest") : openPhones());
  return table.hello.lan && role() === "scoreboard" && button("sit", _("Take a seat"), sit, { look: "main", picture: "phone" });
}
