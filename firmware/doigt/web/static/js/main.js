// Takes in what the table says, and draws it.

import "./taps.js";
import { keepAwake } from "./awake.js";
import { followBeat } from "./beat.js";
import { drawCards } from "./cards.js";
import { spareFingers } from "./crowding.js";
import { drawDialog } from "./dialog.js";
import { redraw } from "./dom.js";
import { forgetMoves, loseFingers, vouchForFingers } from "./fingers.js";
import { drawFinish } from "./finish.js";
import { endReveal, happen } from "./happenings.js";
import { _, language, words } from "./i18n.js";
import { announceRole, drawJoin, forgetNames, rememberName, seated, unseated } from "./join.js";
import { followKeyboard } from "./keyboard.js";
import { connect, send } from "./link.js";
import { drawLobby, furnishLobby } from "./lobby.js";
import { toolButtons, toolFacts } from "./menu.js";
import { drawConnection, narrate, warn } from "./notices.js";
import { speak } from "./options.js";
import { drawPanel } from "./panel.js";
import { followMouse } from "./pointer.js";
import { drawPrompt, instruction } from "./prompt.js";
import { drawSide } from "./side.js";
import { drawStage } from "./stage.js";
import { changes, inCall, role, table } from "./table.js";
import { nameOf } from "./words.js";

const [join, lobby, stage, tools] = ["join", "lobby", "stage", "tools"].map((id) => document.getElementById(id));

let greeted = false; // the next view is the first of this connection
let pending = false;

function draw() {
  pending = false;
  drawConnection();
  if (!table.view) return;
  const inLobby = table.view.phase === "lobby";
  join.hidden = role() !== "guest";
  lobby.hidden = !inLobby || !join.hidden;
  stage.hidden = inLobby || !join.hidden;
  keepAwake(table.connected && !["asleep", "off"].includes(table.view.phase));
  followMouse();
  followKeyboard();
  followBeat();
  vouchForFingers();
  drawSide();
  if (!join.hidden) drawJoin();
  else if (inLobby) drawLobby();
  else drawTable();
  drawDialog();
}

function drawTable() {
  spareFingers();
  drawStage();
  redraw(tools, toolFacts(), toolButtons);
  drawPanel();
  drawFinish();
  drawPrompt();
  drawCards();
  // Speech over the count-in would drown it.
  if (!inCall() && !table.reveal) narrate(instruction().join(" ").trim());
}

function takeUpdate({ view, events, told, phones, prompt, hint, turn, count, figures, piles, menu, curves, lane }) {
  // A welcome screen has no pad to be woken by. Any command wakes the table, and this one does no more.
  if (view.phase === "asleep" && !view.begun && (table.hello.pads || greeted)) return send("choose");
  const before = table.view ?? view;
  const first = greeted;
  greeted = false;
  Object.assign(table, { view: { ...view, turn }, phones, prompt, hint, count, figures, menu, lane, connected: true });
  Object.assign(table.piles, piles);
  rememberName();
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
      forgetMoves();
      announceRole();
      return;
    case "table":
      takeUpdate(message);
      break;
    case "lost":
      table.connected = false;
      loseFingers();
      endReveal();
      break;
    case "seated":
      seated(message.seat);
      break;
    case "unseated":
      unseated(message.why);
      break;
    case "forgotten":
      forgetNames();
      break;
    case "done":
      warn(_("{name} decided: {action}", { name: nameOf(message.seat), action: words.actions[message.action] }));
      break;
  }
  draw();
}

changes.addEventListener("change", () => {
  if (!pending) queueMicrotask(draw);
  pending = true;
});

connect(receive);
