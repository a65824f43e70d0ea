// Set-up: from a bag of parts to a game.

import { unlock } from "../js/code.js";
import { fill, h, redraw } from "../js/dom.js";
import { _, language, languages, setLanguage, words } from "../js/i18n.js";
import { findings, running, settled } from "./checks.js";
import { deckChoice, kitChoice, soundChoice } from "./choices.js";
import { follow, order } from "./link.js";
import { button, MAIN } from "./pieces.js";

/** @import { State, Step } from "./link.js" */

const MISSES = 4; // the table is silent for a moment between play and set-up

const parts = {
  header: h("header.row"),
  notice: h("section.paper"),
  mistakes: h("div.finding.warning"),
  step: h("section.paper"),
  choices: h("section.paper"),
  check: h("section.paper", { "aria-live": "polite" }),
  refusal: h("div", { role: "alert" }),
  moves: h("nav.row"),
  tools: h("section.paper.tools"),
};
let misses = 0;
let switchedOff = false;
let leaving = false;
let entering = false;
let languageTold = "";
let shownStep = "";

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

function codeForm() {
  const input = /** @type {HTMLInputElement} */ (h("input", { autocapitalize: "characters", autocomplete: "off", size: 10 }));
  const answer = h("p", { role: "alert" });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const result = await unlock(input.value);
    if (result !== "open") fill(answer, result === "wait" ? _("Too many tries. Wait a minute.") : _("That is not the code."));
  };
  return [
    h("p", {}, _("Scan the QR code on the table's label, or give the code printed there.")),
    h("form.row", { onsubmit }, h("label.row", {}, _("The table's code"), input), h("button.button.main", {}, _("Open set-up"))),
    answer,
  ];
}

/** @param {boolean} inGame */
function entrance(inGame) {
  const enter = () => {
    entering = true;
    order("enter", { language });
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

/** @param {State} state @param {Step} step */
function instructions({ steps, busy }, step) {
  return [
    h("p.count", {}, _("Step {number} of {total}", { number: steps.indexOf(step) + 1, total: steps.length })),
    h("h2", {}, step.title),
    busy !== "trying" && [
      step.picture && h("a", { href: step.picture, "aria-label": _("Enlarge the picture") }, h("img.picture", { src: step.picture, alt: "" })),
      step.text.map((paragraph) => h("p", {}, paragraph)),
    ],
  ];
}

function play() {
  leaving = true;
  order("play");
}

/** @param {State} state @param {Step} step */
function moves(state, step) {
  const index = state.steps.indexOf(step);
  const [before, after] = [state.steps[index - 1], state.steps[index + 1]];
  const done = settled(state, step);
  return [
    before && button("back", _("Step back"), () => order("go", { step: before.name })),
    after
      ? button("next", done ? _("Next step") : _("Skip this step"), () => order("go", { step: after.name }), done ? MAIN : {})
      : button("play", _("Play!"), play, { ...MAIN, disabled: !done }),
  ];
}

/** @param {State} state */
function tools({ steps, step, busy, report, may_switch_off }) {
  /** @param {Event} event */
  const onchange = (event) => order("go", { step: /** @type {HTMLSelectElement} */ (event.target).value });
  const options = steps.map(({ name, title }, i) => h("option", { value: name, selected: name === step }, `${i + 1}. ${title}`));
  return [
    may_switch_off && button("off", _("Switch off, to move a wire"), () => order("off")),
    h("label", {}, _("Go to a step"), h("select", { onchange, "data-id": "steps" }, options)),
    button("report", busy === "reporting" ? _("Checking…") : _("Make a bug report"), () => order("report"), { disabled: busy !== null }),
    report && h("a.button.main", { href: "/setup/report.json", download: true }, _("Save the report")),
    button("leave", _("Leave set-up, and play"), play),
  ];
}

/** @param {State} state @param {Step} step @returns {[unknown, () => unknown] | undefined} */
function choices(state, step) {
  if (step.name === "kit") return [[step.name, state.choices], () => kitChoice(state)];
  if (step.name === "deck") return [[step.name, state.choices], () => deckChoice(state)];
  if (step.checks === "speaker") return [[step.name, state.choices, state.outputs], () => soundChoice(state)];
  if (step.name === "play" && !state.choices.calibrated) {
    return [step.name, () => h("p", {}, _("The pads have not passed their test, so the table takes them to be wired in order."))];
  }
}

/** @param {State} state */
function showStep(state) {
  const { busy, prompt, pads, live, tried, refusal } = state;
  const step = state.steps.find(({ name }) => name === state.step) ?? state.steps[0];
  const trying = busy === "trying";
  // Without the figures of those that pass, which change at every look.
  const amiss = live?.filter(({ code }) => code !== null);
  draw({
    header: [null, header],
    mistakes: state.mistakes.length > 0 ? [state.mistakes, () => state.mistakes.map((each) => h("p", {}, each))] : undefined,
    step: [[step, state.steps.length, trying], () => instructions(state, step)],
    choices: trying ? undefined : choices(state, step),
    check: trying ? [[prompt, pads], () => running(state)] : step.checks ? [[step.name, amiss, tried], () => findings(state, step)] : undefined,
    refusal: refusal ? [refusal, () => h("p.finding.failed", {}, refusal)] : undefined,
    moves: trying ? undefined : [[step.name, settled(state, step)], () => moves(state, step)],
    tools: trying ? undefined : [[state.steps, step.name, busy, state.report], () => tools(state)],
  });
  if (shownStep !== step.name) scrollTo(0, 0);
  shownStep = step.name;
}

/** @param {State | null} state */
function show(state) {
  misses = state ? 0 : misses + 1;
  if (state?.allowed) switchedOff = Boolean(state.off);
  if (!state || switchedOff) {
    languageTold = "";
    if (switchedOff || misses >= MISSES) notice(["silent", switchedOff], silence);
  } else if (!state.allowed) {
    notice("code", codeForm);
  } else if (state.mode === "play") {
    languageTold = "";
    if (leaving) location.assign("/");
    else if (entering) notice("entering", () => h("p.waiting", {}, _("Checking…")));
    else notice(["entrance", state.in_game], () => entrance(state.in_game));
  } else {
    entering = false;
    // Once only, or two phones would take the language from each other for ever.
    if (languageTold !== language && state.language !== language) order("enter", { language });
    languageTold = language;
    showStep(state);
  }
}

draw({ header: [null, header] });
fill(document.querySelector("main"), Object.values(parts));
follow(show);
