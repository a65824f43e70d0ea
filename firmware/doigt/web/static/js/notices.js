// Warnings that pass over the table, and what a screen reader is told.

import { h } from "./dom.js";
import { _ } from "./i18n.js";
import { actionButton, iconButton } from "./pieces.js";
import { changed, table } from "./table.js";

const MOST_NOTICES = 2;
const BRIEF_MS = 3500;
const LONG_MS = 15000;
const NARRATED_LINES = 6;

const notices = document.getElementById("notices");
const narrator = document.getElementById("narrator");
const offline = h("p.notice.paper.offline");

function show(text, ms, action) {
  const notice = h("div.notice.paper", {}, h("p", {}, text), action);
  if (ms === LONG_MS) notice.append(iconButton("dismiss", "miss", _("Close"), () => notice.remove()));
  for (const old of notices.querySelectorAll("div.notice")) if (old.firstChild.textContent === text) old.remove();
  notices.append(notice);
  if (notices.children.length > MOST_NOTICES) notices.firstChild.remove();
  setTimeout(() => notice.remove(), ms);
}

// During play it goes with the prompt, which covers nothing and faces each player.
export function mention(text) {
  if (table.view.phase === "waiting") narrate(text);
  else show(text, BRIEF_MS);
  table.remark = text;
  changed();
  setTimeout(() => {
    if (table.remark === text) table.remark = "";
    changed();
  }, BRIEF_MS);
}

export const warn = (text, aboutPads) => show(text, LONG_MS, aboutPads && actionButton("recalibrate"));

export function drawConnection() {
  if (table.connected) return offline.remove();
  if (offline.isConnected) return;
  offline.textContent = _("The table is not answering. Trying again…");
  notices.append(offline);
}

export function narrate(text) {
  if (!text || narrator.lastChild?.textContent === text) return;
  narrator.append(h("p", {}, text));
  if (narrator.children.length > NARRATED_LINES) narrator.firstChild.remove();
}
