// With --lan: the QR code, the table's code, and what this screen is for.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { _, fill, words } from "./i18n.js";
import { become } from "./join.js";
import { button, choice } from "./pieces.js";
import { phoneAt, role, table } from "./table.js";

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
  openDialog(() => _("Phones"), invitation, role);
}

// On a scoreboard, the way in is in plain sight.
export function seatOffer() {
  return table.hello.join && role() === "scoreboard" && button("sit", _("Take a seat"), () => become("guest"), { look: "main", picture: "phone" });
}

// The icon for a seat that is played from a phone.
export const phoneSign = (seat) => phoneAt(seat) && (phoneAt(seat).gone ? "gone" : "phone");

// Who has come too late for this game, in words.
export function waitingList() {
  const names = table.phones.filter(({ waiting, gone }) => waiting && !gone).map(({ seat, name }) => name || fill(words.player, { seat }));
  return names.length > 0 && !table.view.practice && _("Waiting for the next game: {names}", { names: names.join(", ") });
}

export function tooSmall() {
  const { hello, view } = table;
  return h("div.too-small", {},
    h("p", {}, _("This screen is too small for {count} players.", { count: view.seats.length + view.departed.length })),
    h("p", {}, hello.join ? _("Each can play on their own phone.") : _("With `doigt play --lan`, each can play on their own phone.")),
    hello.join && button("use-phones", _("Use phones"), openPhones, { picture: "phone" }),
  );
}
