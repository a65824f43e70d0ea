// What takes the place of the cards when no call is under way.

import { beatTrack } from "./beat.js";
import { confirmed } from "./dialog.js";
import { h, icon, redraw } from "./dom.js";
import { ending } from "./ending.js";
import { fit } from "./fit.js";
import { _, fill, words } from "./i18n.js";
import { act, send } from "./link.js";
import { withNames } from "./naming.js";
import { tooSmall } from "./phones.js";
import { actionButton, badge, button, fuse } from "./pieces.js";
import { layout } from "./stage.js";
import { table } from "./table.js";
import { nameOf } from "./words.js";

const element = document.getElementById("panel");

const title = (text = table.prompt) => h("h2", {}, withNames(text));
const hint = () => h("p", {}, table.hint);
const buttons = (...all) => h("div.row", {}, all);
const MAIN = { look: "main", picture: "play" };
const carryOn = () => actionButton("resume", MAIN);

function paused({ paused: reason, out }) {
  if (reason !== "sensor") return [title(), buttons(carryOn())];
  return [title(), h("p", {}, fill(words.no_reading, { pads: out.join(", ") })), buttons(actionButton("recalibrate"))];
}

function menu({ menu: { seat, items, item } }) {
  const drop = button("new_game", words.actions.new_game, confirmed(_("Drop this game? The history keeps it."), () => act("new_game")));
  if (seat === null) return [title(_("A game was left unfinished.")), buttons(carryOn(), drop)];
  const run = () => act(item.name, { seat });
  const choose = item.confirm === "never" ? run : confirmed(words.actions[item.name], run);
  const label = table.menu[items.findIndex(({ name }) => name === item.name)];
  return [title(_("Menu")), hint(), buttons(button("item", label, choose, { look: "main" }), item.name !== "resume" && actionButton("resume"))];
}

function vote({ vote: { voters, votes }, until }) {
  const ballot = (seat) => {
    const cast = seat in votes && [icon(votes[seat] ? "hit" : "miss"), words.ballots[votes[seat] ? "yes" : "no"]];
    return h("li", {}, badge(seat), h("bdi.extra", {}, nameOf(seat)), cast);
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
const asleep = () => [title(_("The table is asleep.")), buttons(button("resume", words.actions.resume, () => send("choose"), MAIN))];

const PANELS = { paused, menu, vote, confirming: () => [title(), hint()], enrolling, asleep, off: () => title(), over: ending };

export function drawPanel() {
  const { view, prompt } = table;
  // In a small centre, the seats say it.
  const roomy = ["wide", "tall"].includes(layout.room) || document.getElementById("ring").hidden;
  const build = layout.crowded ? tooSmall : (roomy || !layout.speaking) && PANELS[view.phase];
  element.parentElement.classList.toggle("covered", Boolean(build));
  element.hidden = !build;
  const facts = [layout.crowded, view.phase, prompt, table.menu, view.vote, view.cue, view.out, view.seats, view.actions, table.phones];
  redraw(element, build ? facts : null, () => build && build(view));
  if (build) fit(element, 19);
}
