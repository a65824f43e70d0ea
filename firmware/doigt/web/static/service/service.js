// Graphs the last ten seconds of each electrode.

import { keepAwake } from "../js/awake.js";
import { ask } from "../js/code.js";
import { fill, h, redraw } from "../js/dom.js";
import { _, language, words } from "../js/i18n.js";
import { keyOf, padsDown } from "./fingers.js";

const EVERY_MS = 100;
const KEPT = 100;
const MARGIN = 10; // counts
const UNATTENDED_MS = 10 * 60_000; // a forgotten page must not keep people from playing

const LINES = {
  baseline: [_("Baseline"), (reading) => reading.baseline],
  release: [_("Release"), (reading) => reading.baseline - reading.release],
  touch: [_("Touch"), (reading) => reading.baseline - reading.touch],
  level: [_("Signal"), (reading) => reading.level],
};

const status = h("p", { role: "status" });
const graphs = h("div.graphs");
const faultList = h("div.faults", { role: "alert" });
const hint = h("p", { hidden: true }, _("These pads are simulated. Click one, or hold its key, to rest a finger on it."));
const past = new Map();
const felt = new Set();
let attendedAt = Date.now();

function picture(viewBox, lines) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.ariaHidden = true;
  for (const [name, points] of lines) {
    const line = svg.appendChild(document.createElementNS(svg.namespaceURI, "polyline"));
    line.setAttribute("class", name);
    line.setAttribute("points", points);
  }
  return svg;
}

function faultWord(cause) {
  if (cause === "shorted") return _("shorted");
  return cause === "noisy" ? _("noisy") : _("not working");
}

// A pad with no lead rests like a sound one: only a finger tells them apart.
function heading(pad, fault, touched) {
  if (touched) felt.add(pad);
  if (fault) felt.delete(pad);
  const state = fault ? faultWord(fault.cause) : touched ? _("finger down") : felt.has(pad) ? _("works") : _("not felt yet");
  return h("h2", {}, pad, !hint.hidden && h("kbd", {}, keyOf(pad)), h("span", {}, state));
}

function tile(pad, reading, fault) {
  const touched = Boolean(reading?.touched) && !fault;
  const title = heading(pad, fault, touched);
  const look = fault ? "faulty" : touched ? "touched" : felt.has(pad) ? "felt" : "unfelt";
  return h(`section.paper.${look}`, { "data-pad": pad }, title, reading && graph(reading));
}

function graph(reading) {
  const { pad, address, electrode, level, baseline } = reading;
  if (!address) return h("p", {}, `GPIO${electrode}`); // a button has no level
  const readings = [...(past.get(pad) ?? []), reading].slice(-KEPT);
  past.set(pad, readings);
  const series = Object.entries(LINES).map(([name, [, value]]) => [name, readings.map(value)]);
  const all = series.flatMap(([, values]) => values);
  const [low, high] = [Math.min(...all) - MARGIN, Math.max(...all) + MARGIN];
  const points = (values) => values.map((value, i) => `${KEPT - values.length + i},${high - value}`).join(" ");
  const chip = `0x${address.toString(16).toUpperCase()}`;
  return [
    h("p", {}, _("electrode {number} of {address}", { number: electrode, address: chip })),
    picture(`0 0 ${KEPT} ${high - low}`, series.map(([name, values]) => [name, points(values)])),
    h("p", {}, _("Drop: {drop}. A touch takes {touch}.", { drop: baseline - level, touch: reading.touch })),
  ];
}

// Answers with what to tell the builder, if anything.
async function refresh() {
  const attended = !document.hidden && Date.now() - attendedAt < UNATTENDED_MS;
  keepAwake(attended);
  if (!attended) return _("The table can play again. Touch this page to go on testing.");
  const query = new URLSearchParams([["language", language], ...padsDown().map((pad) => ["down", pad])]);
  const response = await ask(`/service/test?${query}`, { method: "POST" });
  // The table is in set-up, as after a start with no touch chip. That page says why.
  if (response.status === 404) {
    location.replace("/");
    return "";
  }
  const { readings, faults, in_game, emulated } = await response.json();
  hint.hidden = !emulated;
  redraw(faultList, faults, () => faults.map(({ cause, detail, remedy }) =>
    h(`section.paper.${cause}`, {}, h("p", {}, h("b", {}, detail)), remedy && h("p", {}, remedy))));
  const pads = new Set([...readings.map(({ pad }) => pad), ...faults.flatMap((fault) => fault.pads)]);
  // None come during a call: the last ones stay.
  if (readings.length > 0 || !in_game) {
    fill(graphs, [...pads].sort().map((pad) =>
      tile(pad, readings.find((each) => each.pad === pad), faults.find((fault) => fault.pads.includes(pad)))));
  }
  return in_game ? _("A game is going on, and fingers on the pads play in it. Pause it to test them.") : "";
}

async function follow() {
  const said = await refresh().catch(() => _("The table does not answer. Check that it is on, then reload this page."));
  if (status.textContent !== said) status.textContent = said;
  setTimeout(follow, said ? 3 * EVERY_MS : EVERY_MS);
}

document.title = `${words.titles[location.pathname]} · doigt`;
fill(document.querySelector("main"),
  h("header.row", {}, h("h1", {}, words.titles[location.pathname]), h("a.button", { href: "/" }, _("Back to the table"))),
  h("section.paper.legend", {},
    h("p", {}, _("Touch each pad: its signal should fall well below the touch line. No game starts meanwhile.")),
    h("p", {}, _("If a pad stays “not felt yet”, its lead is off or its tape is torn. If another pad answers, the pad test in Set-up learns which is which.")),
    hint,
    Object.entries(LINES).reverse().map(([name, [label]]) => h("span.row", {}, picture("0 0 2 2", [[name, "0,1 2,1"]]), label)),
  ),
  status,
  faultList,
  graphs,
);
for (const sign of ["pointerdown", "keydown"]) addEventListener(sign, () => (attendedAt = Date.now()));
follow();
