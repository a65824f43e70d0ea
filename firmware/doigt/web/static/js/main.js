// Takes in what the table says, and draws it.

import { followBeat } from "./beat.js";
import { drawCards } from "./cards.js";
import { drawDialog } from "./dialog.js";
import { redraw } from "./dom.js";
import { loseFingers, vouchForFingers } from "./fingers.js";
import { drawFinish } from "./finish.js";
import { endReveal, happen } from "./happenings.js";
import { _, language } from "./i18n.js";
import { connect } from "./link.js";
import { drawLobby, furnishLobby } from "./lobby.js";
import { toolButtons, toolFacts } from "./menu.js";
import { drawConnection, mention, narrate } from "./notices.js";
import { speak } from "./options.js";
import { drawPanel } from "./panel.js";
import { announceSeat, openPhones } from "./phones.js";
import "./pointer.js";
import { drawPrompt, instruction } from "./prompt.js";
import { drawSide } from "./side.js";
import { drawStage } from "./stage.js";
import { changes, inCall, role, tabChoices, table } from "./table.js";

const [lobby, stage, tools] = ["lobby", "stage", "tools"].map((id) => document.getElementById(id));

let greeted = false; // the next view is the first of this connection
let pending = false;

function draw() {
  pending = false;
  drawConnection();
  if (!table.view) return;
  const inLobby = table.view.phase === "lobby";
  lobby.hidden = !inLobby;
  stage.hidden = inLobby;
  followBeat();
  vouchForFingers();
  drawSide();
  if (inLobby) drawLobby();
  else drawTable();
  drawDialog();
}

function drawTable() {
  drawStage();
  redraw(tools, toolFacts(), toolButtons);
  drawCards();
  drawPrompt();
  drawFinish();
  drawPanel();
  // Speech over the count-in would drown it.
  if (!inCall() && !table.reveal) narrate(instruction().join(" ").trim());
}

function takeUpdate({ view, events, told, taken, prompt, hint, turn, count, piles, menu, curves }) {
  const before = table.view ?? view;
  const first = greeted;
  greeted = false;
  Object.assign(table, { view: { ...view, turn }, taken, prompt, hint, count, menu, connected: true });
  Object.assign(table.piles, piles);
  if (curves) table.curves = curves;
  events.forEach((event, i) => happen(event, told[i], before));
  if (view.phase === "lobby" && (first || before.phase !== "lobby")) furnishLobby();
  const { lang } = view.options;
  if (lang !== before.options.lang && lang !== language && role() === "table") speak(lang);
}

function receive(message) {
  switch (message.type) {
    case "hello":
      table.hello = message;
      greeted = true;
      if (typeof role() === "number") announceSeat();
      return;
    case "table":
      takeUpdate(message);
      break;
    case "lost":
      table.connected = false;
      loseFingers();
      endReveal();
      break;
    case "unseated":
      loseFingers();
      tabChoices.role = "scoreboard";
      mention(_("Another screen has taken your seat."));
      break;
    case "locked":
      openPhones();
      break;
  }
  draw();
}

changes.addEventListener("change", () => {
  if (!pending) queueMicrotask(draw);
  pending = true;
});

connect(receive);
