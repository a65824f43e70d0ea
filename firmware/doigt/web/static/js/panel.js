// What takes the place of the cards when no call is under way.

import { beatTrack } from "./beat.js";
import { h, icon, redraw } from "./dom.js";
import { ending } from "./ending.js";
import { _, fill, words } from "./i18n.js";
import { send } from "./link.js";
import { actionButton, badge, button, fuse } from "./pieces.js";
import { table } from "./table.js";
import { nameOf } from "./words.js";

const element = document.getElementById("panel");

const title = (text = table.prompt) => h("h2", {}, text);
const hint = () => h("p", {}, table.hint);
const buttons = (...all) => table.hello.allowed && h("div.row", {}, all);
const MAIN = { look: "main", picture: "play" };
const carryOn = () => actionButton("resume", MAIN);

function paused({ paused: reason, out }) {
  if (reason === "players") return [title(), buttons(carryOn())];
  return [title(), h("p", {}, fill(words.no_reading, { pads: out.join(", ") })), buttons(actionButton("recalibrate"))];
}

function menu({ menu: { seat, items, item } }) {
  if (seat === null) return [title(_("A game was left unfinished.")), buttons(carryOn(), actionButton("new_game"))];
  const lines = table.menu.map((label, i) => h("li", { "aria-current": items[i].name === item.name && "true" }, label));
  return [title(), h("ul.items", {}, lines), hint(), buttons(carryOn())];
}

function vote({ vote: { voters, votes }, until }) {
  const ballot = (seat) => {
    const cast = seat in votes && [icon(votes[seat] ? "hit" : "miss"), words.ballots[votes[seat] ? "yes" : "no"]];
    return h("li", {}, badge(seat), h("bdi", {}, nameOf(seat)), cast);
  };
  return [title(), h("ul.items", {}, voters.map(ballot)), hint(), fuse(until)];
}

function enrolling({ cue }) {
  return [
    title(),
    cue.again && h("p", {}, _("Once more, please.")),
    beatTrack(),
    cue.total > 0 && h("progress", { max: cue.total, value: cue.done, "aria-label": _("Words learnt") }),
    buttons(actionButton("skip")),
  ];
}

// Any command wakes the table; an empty one changes nothing else.
const asleep = () => [title(), buttons(button("resume", words.actions.resume, () => send("configure"), MAIN))];

const PANELS = { paused, menu, vote, enrolling, asleep, off: () => title(), over: ending };

export function drawPanel() {
  const { view, prompt, hello } = table;
  const build = PANELS[view.phase];
  element.hidden = !build;
  const facts = [view.phase, prompt, table.menu, view.vote, view.cue, view.out, hello.allowed];
  redraw(element, build ? facts : null, () => build?.(view));
}
