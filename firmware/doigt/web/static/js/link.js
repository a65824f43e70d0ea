// The WebSocket, which comes back by itself.

import { learnClock, resetClock } from "./clock.js";
import { ask } from "./code.js";
import { language } from "./i18n.js";

const RETRY_MS = [200, 500, 1000, 2000];
const PING_MS = 2000;
const QUICK_PINGS = 5;
const UNANSWERED_PINGS = 3;

let socket = null;
let listener = null;
let failures = 0;
let pongs = 0;
let unanswered = 0;

export function send(type, fields = {}) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type, ...fields }));
}

export const act = (action, details) => send("do", { action, ...details });

// `onMessage` also gets { type: "lost" }.
export function connect(onMessage) {
  listener = onMessage;
  setInterval(() => {
    if (!socket) return;
    // A dead network may never say so.
    if (++unanswered > UNANSWERED_PINGS) reconnect();
    else ping();
  }, PING_MS);
  open();
}

function reconnect() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = null;
  listener({ type: "lost" });
  setTimeout(open, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
}

function ping() {
  send("ping", { sent: performance.now() });
}

async function open() {
  if (failures) {
    const front = await ask("/", { method: "HEAD" }).catch(() => null);
    // While a table is being set up, its address serves that page instead.
    if (front?.redirected) location.reload();
    if (!front?.ok) return reconnect();
  }
  if (socket) return;
  unanswered = pongs = 0;
  socket = new WebSocket(`ws://${location.host}/live?language=${language}`);
  socket.onclose = reconnect;
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
}

function receive(message) {
  unanswered = 0;
  if (message.type === "pong") {
    learnClock(message.sent, message.now);
    if (++pongs < QUICK_PINGS) ping();
    return;
  }
  if (message.type === "hello") {
    failures = 0;
    resetClock(message.now);
    ping();
  }
  listener(message);
}
