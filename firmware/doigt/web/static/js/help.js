// The help card.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { _, words } from "./i18n.js";
import { cardFace } from "./pieces.js";
import { table } from "./table.js";

export function rules() {
  return [
    words.rules.first,
    table.view.options.start === "caller"
      ? _("The caller gives a number when they like, and at once everyone lifts or stays.")
      : _("On the fourth beat the caller gives a number, and everyone lifts or stays."),
    _("If that many fingers stay down, the caller wins the card."),
    words.rules.last,
  ];
}

function controls() {
  return [
    _("Keyboard: hold the keys shown on your pads, or the space bar if you play alone. Digits make the call."),
    _("Many keyboards cannot hold more than a few keys. If a finger is not felt, choose Keys: Tap in the menu: one tap rests a finger, the next lifts it."),
    _("Mouse: hold a pad and let go to lift, or click once to rest and again to lift."),
  ];
}

export function openHelp() {
  const list = (tag, lines) => h(tag, {}, lines.map((line) => h("li", {}, line)));
  const card = ([kind, { name, effect }]) => h("li", {}, cardFace(kind, ""), h("div", {}, h("h3", {}, name), effect));
  openDialog(() => words.actions.help, () => [
    list("ol.rules", rules()),
    h("ul.kinds", {}, Object.entries(words.cards).map(card)),
    h("p", {}, words.plus, " ", words.rules.both_pads),
    table.hello.pads && h("details", {}, h("summary", {}, _("Keyboard and mouse")), list("ul", controls())),
    h("p.small", {}, words.credit),
  ]);
}
