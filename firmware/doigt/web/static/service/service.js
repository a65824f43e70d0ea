// Graphs the last ten seconds of each electrode.

import { fill, h } from "../js/dom.js";
import { _, words } from "../js/i18n.js";

const EVERY_MS = 100;
const KEPT = 100;
const MARGIN = 10; // counts

const LINES = {
  baseline: [_("Baseline"), (reading) => reading.baseline],
  release: [_("Release"), (reading) => reading.baseline - reading.release],
  touch: [_("Touch"), (reading) => reading.baseline - reading.touch],
  level: [_("Signal"), (reading) => reading.level],
};

const status = h("p", { role: "status" });
const graphs = h("div.graphs");
const past = new Map();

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

function graph(reading) {
  const { pad, address, electrode, level, baseline, touched } = reading;
  const readings = [...(past.get(pad) ?? []), reading].slice(-KEPT);
  past.set(pad, readings);
  const series = Object.entries(LINES).map(([name, [, value]]) => [name, readings.map(value)]);
  const all = series.flatMap(([, values]) => values);
  const [low, high] = [Math.min(...all) - MARGIN, Math.max(...all) + MARGIN];
  const points = (values) => values.map((value, i) => `${KEPT - values.length + i},${high - value}`).join(" ");
  const chip = `0x${address.toString(16).toUpperCase()}`;
  return h(touched ? "section.paper.touched" : "section.paper", { "data-pad": pad },
    h("h2", {}, pad, touched && h("span", {}, _("finger down"))),
    h("p", {}, _("electrode {number} of {address}", { number: electrode, address: chip })),
    picture(`0 0 ${KEPT} ${high - low}`, series.map(([name, values]) => [name, points(values)])),
    h("p", {}, _("Drop: {drop}. A touch takes {touch}.", { drop: baseline - level, touch: reading.touch })),
  );
}

// Answers with what to tell the builder, if anything.
async function refresh() {
  const response = await fetch("/service.json");
  if (!response.ok) return _("This page takes the table's code. Give it on the table's page first.");
  const readings = await response.json();
  if (readings.length === 0) return _("No readings: a call is under way, or no touch chip answers.");
  fill(graphs, readings.map(graph));
  return "";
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
    h("p", {}, _("A finger should pull the signal well below the touch line. If it does not, run doigt calibrate.")),
    Object.entries(LINES).reverse().map(([name, [label]]) => h("span.row", {}, picture("0 0 2 2", [[name, "0,1 2,1"]]), label)),
  ),
  status,
  graphs,
);
follow();
