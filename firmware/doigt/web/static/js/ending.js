// The winner, and how everyone did.

import { h, icon } from "./dom.js";
import { _, language, words } from "./i18n.js";
import { act } from "./link.js";
import { withNames } from "./naming.js";
import { waitingList } from "./phones.js";
import { actionButton, badge, button } from "./pieces.js";
import { inTutorial, reducedMotion, table } from "./table.js";
import { msText, nameOf } from "./words.js";

const CONFETTI = 60;

function percent(part, whole, digits = 0) {
  const format = { style: "percent", maximumFractionDigits: digits };
  return new Intl.NumberFormat(language, format).format(part / whole);
}

function line({ seat, cards }, figures) {
  const { calls, hits, mean_lift_ms: mean, known_calls: known, impossible_calls: impossible } = figures;
  const cells = [
    cards,
    calls ? `${percent(hits, calls)} (${hits}/${calls})` : "—",
    mean === null ? "—" : msText(mean),
    known ? impossible : "—",
  ];
  const player = h("th", { scope: "row" }, h("span.runner", {}, badge(seat), h("bdi", {}, nameOf(seat))));
  return h("tr", {}, player, cells.map((cell, i) => h(i > 1 ? "td.extra" : "td", {}, cell)));
}

function scores({ seats, figures }) {
  const heads = [_("Player"), words.actions.cards, _("Hit rate"), _("Mean timing"), _("Impossible calls")];
  const ranked = [...seats].sort((one, other) => other.cards - one.cards);
  const total = (field) => figures.reduce((sum, own) => sum + own[field], 0);
  const rate = total("known_calls") > 0 && percent(total("impossible_calls"), total("known_calls"), 2);
  return h("div.scores", {},
    h("table", {},
      h("thead", {}, h("tr", {}, heads.map((head, i) => h(i > 2 ? "th.extra" : "th", { scope: "col" }, head)))),
      h("tbody", {}, ranked.map((player) => line(player, figures.find(({ seat }) => seat === player.seat)))),
    ),
    rate && h("p.extra", {}, _("Calls that could never hit: {rate} at this table. The rulebook says 11.73%.", { rate })),
  );
}

export function ending(view) {
  const main = { look: "main", picture: "play" };
  const next = inTutorial()
    ? [button("lobby", _("Play for real"), () => act("new_game"), main)]
    : [actionButton("rematch", main), actionButton("new_game")];
  return [
    h("div.winner", {},
      icon("crown"),
      h("h2", {}, withNames(table.prompt)),
      inTutorial() && h("p", {}, _("That is the whole game. But real players lift when you least expect it!")),
      waitingList() && h("p", {}, waitingList()),
      h("div.row", {}, next),
    ),
    scores(view),
  ];
}

export function throwConfetti() {
  if (reducedMotion.matches) return;
  for (let i = 0; i < CONFETTI; i++) {
    const piece = h(`span.confetti.colour-${1 + (i % 8)}`);
    const across = Math.random() * 100;
    const fall = {
      translate: [`${across}vw -5vh`, `${across + Math.random() * 20 - 10}vw 105vh`],
      rotate: ["0deg", `${Math.random() * 1440 - 720}deg`],
    };
    document.body.append(piece);
    const timing = { duration: 1800 + Math.random() * 1200, delay: Math.random() * 700, fill: "both" };
    piece.animate(fall, timing).onfinish = () => piece.remove();
  }
}
