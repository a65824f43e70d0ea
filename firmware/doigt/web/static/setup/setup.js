// Set-up: from a bag of parts to a game.

import { keepAwake } from "../js/awake.js";
import { fill, h, redraw } from "../js/dom.js";
import { _, language, languages, setLanguage, words } from "../js/i18n.js";
import { leave, noteSaved } from "./box.js";
import { card, findings, running, settled } from "./checks.js";
import { deckChoice, kitChoice, soundChoice } from "./choices.js";
import { follow, command } from "./link.js";
import { button, MAIN } from "./pieces.js";
import { evidence, tools } from "./tools.js";

/** @import { State, GuideStep } from "./link.js" */

const MISSES = 4; // the table is silent for a moment between play and set-up

const parts = {
  header: h("header.row"),
  notice: h("section.paper"),
  mistakes: h("div.finding.warning"),
  step: h("section.paper"),
  choices: h("section.paper"),
  warnings: h("div.findings"),
  check: h("section.paper", { "aria-live": "polite" }),
  refusal: h("div", { role: "alert" }),
  moves: h("nav.row"),
  tools: h("section.paper.tools"),
  evidence: h("section.paper.tools"),
};
let misses = 0;
let switchedOff = false;
let entering = false;
/** @type {State | null} */
let before = null;

const shared = () => /** @type {{titles: Record<string, string>, actions: Record<string, string>}} */ (words);

/** @param {Partial<Record<keyof parts, [unknown, () => unknown]>>} wanted each part's facts, and how to draw it */
function draw(wanted) {
  for (const [name, element] of Object.entries(parts)) {
    const part = wanted[/** @type {keyof parts} */ (name)];
    element.hidden = !part;
    if (part) redraw(element, ...part);
  }
}

function header() {
  const title = shared().titles[location.pathname];
  document.title = `${title} · doigt`;
  const others = Object.entries(languages).filter(([code]) => code !== language);
  return [h("h1", {}, title), others.map(([code, name]) => button(code, name, () => setLanguage(code), { lang: code }))];
}

/** @param {unknown} facts @param {() => unknown} build */
const notice = (facts, build) => draw({ header: [null, header], notice: [facts, build] });

/** @param {boolean} inGame */
function entrance(inGame) {
  const enter = () => {
    entering = true;
    command("enter");
  };
  return [
    h("p", {}, _("Set-up guides the build, tests the pads, and chooses the sound and the deck. Nobody can play meanwhile.")),
    inGame && h("p", {}, h("b", {}, _("A game is going on. It will be kept, and offered again afterwards."))),
    h("div.row", {}, button("enter", _("Open set-up"), enter, MAIN), h("a.button", { href: "/" }, _("Back to the table"))),
  ];
}

function silence() {
  const advice = h("p", {}, _("Once it is on, join its Wi-Fi again. This page then carries on where you were."));
  if (!switchedOff) return [h("h2", {}, _("The table does not answer")), advice];
  return [h("h2", {}, _("The table is switching off")), h("p", {}, _("Wait until the Pi's green light stays dark. Unplug it, move your wires, and plug it in again.")), advice];
}

/** @param {State} state @param {GuideStep} step */
function instructions({ numbered, busy }, step) {
  const number = numbered.indexOf(step.name) + 1;
  return [
    number > 0 && h("p.count", {}, _("Step {number} of {total}", { number, total: numbered.length })),
    h("h2", {}, step.title),
    busy !== "trying" && [
      step.picture && h("a", { href: step.picture, "aria-label": _("Enlarge the picture") }, h("img.picture", { src: step.picture, alt: "" })),
      step.text.map((paragraph) => h("p", {}, paragraph)),
    ],
  ];
}

/** @param {State} state @param {GuideStep} step */
function moves(state, step) {
  const index = state.steps.indexOf(step);
  const [previous, next] = [state.steps[index - 1], state.steps[index + 1]];
  const done = settled(state, step);
  return [
    previous && button("back", _("Step back"), () => leave(step.name, "go", { step: previous.name })),
    next
      ? button("next", done ? _("Next step") : _("Skip this step"), () => leave(step.name, "go", { step: next.name }), done ? MAIN : {})
      : button("play", _("Play!"), () => command("play"), { ...MAIN, disabled: !done }),
  ];
}

/** @param {State} state @param {GuideStep} step @returns {[unknown, () => unknown] | undefined} */
function choices(state, step) {
  if (step.name === "kit") return [[step.name, state.choices], () => kitChoice(state)];
  if (step.name === "deck") return [[step.name, state.choices], () => deckChoice(state)];
  if (step.checks === "speaker") return [[step.name, state.choices, state.outputs], () => soundChoice(state)];
  if (step.name === "play" && !state.choices.calibrated) {
    return [step.name, () => h("p", {}, _("The pads have not passed their test, so the table takes them to be wired in order."))];
  }
}

/** @param {State} state */
const isTesting = ({ busy }) => busy === "trying" || busy === "recording";

/** @param {State} state @param {GuideStep} step */
function showTest(state, step) {
  draw({
    header: [null, header],
    step: state.busy === "trying" ? [[step, "trying"], () => instructions(state, step)] : undefined,
    check: [[state.busy, state.prompt, state.pads], () => running(state)],
  });
}

/** @param {State} state @param {GuideStep} step */
function showStep(state, step) {
  const { mistakes, warnings, live, tried, refusal } = state;
  // Without the figures of those that pass, which change at every look.
  const amiss = live?.filter(({ code }) => code !== null);
  draw({
    header: [null, header],
    mistakes: mistakes.length > 0 ? [mistakes, () => mistakes.map((each) => h("p", {}, each))] : undefined,
    step: [[step, state.numbered], () => instructions(state, step)],
    choices: choices(state, step),
    warnings: warnings.length > 0 ? [warnings, () => warnings.map(card)] : undefined,
    check: step.checks ? [[step.name, amiss, tried], () => findings(state, step)] : undefined,
    refusal: refusal ? [refusal, () => h("p.finding.failed", {}, refusal)] : undefined,
    moves: [[state.steps, step.name, settled(state, step)], () => moves(state, step)],
    tools: [[state.steps, step.name], () => tools(state)],
    evidence: [[state.busy, state.reported, state.may_record, state.trace], () => evidence(state)],
  });
}

/** Brings into view what has just changed. @param {State} state @param {State} was */
function scrollToNews(state, was) {
  /** @param {keyof State} key */
  const changed = (key) => JSON.stringify(state[key]) !== JSON.stringify(was[key]);
  if (changed("step") || (isTesting(state) && !isTesting(was))) scrollTo(0, 0);
  else if (changed("refusal") && state.refusal) parts.refusal.scrollIntoView({ block: "center" });
  else if (was.busy === "recording" && !isTesting(state)) parts.evidence.scrollIntoView();
  else if (state.tried && !isTesting(state) && (isTesting(was) || changed("tried"))) parts.check.scrollIntoView();
  else if (changed("warnings") && state.warnings.length > 0) parts.warnings.scrollIntoView({ block: "nearest" });
}

/** @param {State} state */
function showSetUp(state) {
  const step = state.steps.find(({ name }) => name === state.step) ?? state.steps[0];
  entering = false;
  sessionStorage.setItem("inSetUp", "yes");
  noteSaved(state);
  (isTesting(state) ? showTest : showStep)(state, step);
  if (before) {
    scrollToNews(state, before);
    if (isTesting(state) !== isTesting(before)) keepAwake(isTesting(state));
  }
  before = state;
}

/** @param {State | null} state */
function show(state) {
  misses = state ? 0 : misses + 1;
  if (state) switchedOff = Boolean(state.off);
  if (!state || switchedOff) {
    if (switchedOff || misses >= MISSES) notice(["silent", switchedOff], silence);
  } else if (state.mode === "set_up") {
    showSetUp(state);
  } else if (sessionStorage.getItem("inSetUp")) {
    // Set-up is over. The players' phones were sent here too, and all go back to the table.
    sessionStorage.removeItem("inSetUp");
    location.replace("/");
  } else if (entering) {
    notice("entering", () => h("p.waiting", {}, _("Checking…")));
  } else {
    notice(["entrance", state.in_game], () => entrance(state.in_game));
  }
}

draw({ header: [null, header] });
fill(document.querySelector("main"), Object.values(parts));
follow(show);
