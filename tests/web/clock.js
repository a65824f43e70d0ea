// Stops the page's clock. `advance` moves it on, and waits until the table has had all that the
// page has sent, and the page all that the table has.
(() => {
  const [realTimeout, realClear, realSend] = [setTimeout.bind(window), clearTimeout.bind(window), WebSocket.prototype.send];
  const timers = new Map();
  let [now, lastId, socket, unanswered, answered] = [performance.now(), 1e6, null, 0, () => {}];

  window.eventAge = 0; // how late the browser hands its events over, in milliseconds
  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now - window.eventAge });

  function schedule(action, ms, args, every) {
    timers.set(++lastId, { run: () => action(...args), due: now + ms, every });
    return lastId;
  }
  window.setTimeout = (action, ms, ...args) => (ms > 0 ? schedule(action, ms, args) : realTimeout(action, 0, ...args));
  window.setInterval = (action, ms, ...args) => schedule(action, ms, args, ms);
  window.clearTimeout = window.clearInterval = (id) => timers.delete(id) || realClear(id);

  function send(text) {
    if (this !== socket) {
      [socket, unanswered] = [this, 0];
      this.addEventListener("close", () => answered());
      this.addEventListener("message", ({ data }) => data.startsWith('{"type":"pong"') && --unanswered <= 0 && answered());
    }
    if (text.startsWith('{"type":"ping"')) unanswered = Math.max(unanswered, 0) + 1;
    realSend.call(this, text);
  }
  WebSocket.prototype.send = send;

  async function advance(ms) {
    while (!socket && document.getElementById("stage")) await new Promise((later) => realTimeout(later, 5));
    now += ms;
    for (const [id, timer] of [...timers].sort(([, one], [, other]) => one.due - other.due)) {
      if (timer.due > now || !timers.has(id)) continue;
      if (timer.every) timer.due = now + timer.every;
      else timers.delete(id);
      timer.run();
    }
    await Promise.resolve(); // for the page to draw
    if (socket?.readyState !== WebSocket.OPEN) return;
    send.call(socket, JSON.stringify({ type: "ping", sent: now }));
    await new Promise((resolve) => (answered = resolve));
  }

  window.advance = (ms) => new Promise((resolve, reject) => {
    realTimeout(reject, 60_000, new Error("the page has no answer from the table"));
    advance(ms).then(resolve, reject);
  });
})();
