// With --lan: the QR code, the table's code, and what this screen is for.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { _ } from "./i18n.js";
import { become } from "./join.js";
import { button, choice } from "./pieces.js";
import { role, table } from "./table.js";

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
  return table.hello.lan && role() === "scoreboard" && button("sit", _("Take a seat"), () => become("guest"), { look: "main", picture: "phone" });
}
