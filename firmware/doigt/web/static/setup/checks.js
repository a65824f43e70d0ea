// What the table finds on a step, and the test that it runs with the builder.

import { keepAwake } from "../js/awake.js";
import { h } from "../js/dom.js";
import { _ } from "../js/i18n.js";
import { command } from "./link.js";
import { button, MAIN } from "./pieces.js";

/** @import { Finding, State, GuideStep } from "./link.js" */

/** @param {Finding} finding */
const failed = (finding) => finding.status === "failed";

/** @param {Finding} finding */
const amiss = (finding) => failed(finding) || finding.status === "warning";

/** Whether nothing on this step is left to mend or to try. @param {State} state @param {GuideStep} step */
export function settled({ live, tried }, step) {
  if (step.checks === null || step.checks === "microphone") return true;
  return live !== null && !live.some(failed) && (!step.can_be_tried || (tried !== null && !tried.some(failed)));
}

/** @param {Finding} finding */
export function card({ status, detail, remedy, code }) {
  return h(`div.finding.${status}`, { "data-code": code }, h("p", {}, h("b", {}, detail)), remedy && h("p", {}, remedy));
}

/** @param {string} text */
const good = (text) => h("div.finding.good", {}, h("p", {}, h("b", {}, text)));

/** @param {State} state */
function padMarks({ pads }) {
  /** @type {Record<string, string>} */
  const signs = { wanted: " ☜", felt: " ✓", missed: " ✗" };
  return h("div.pads", { "aria-hidden": "true" },
    Object.entries(pads).map(([pad, mark]) => h("span", { "data-pad": pad, "data-mark": mark }, pad, signs[mark])));
}

/** Only a tap may keep the screen on, so it begins here. @param {"try" | "record"} test */
export function begin(test) {
  keepAwake(true);
  command(test);
}

/** @param {State} state */
export function running(state) {
  return [
    h(state.busy === "recording" ? "p" : "p.prompt", {}, state.prompt || _("Look and listen…")),
    padMarks(state),
    state.busy === "recording" ? button("stop", _("End the recording"), () => command("stop"), MAIN) : button("stop", _("Stop the test"), () => command("stop")),
  ];
}

/** @param {GuideStep} step */
function testLabel({ name, checks }) {
  if (name === "display") return _("Try the screen");
  if (checks === "microphone") return _("Try the microphone");
  if (checks === "lights") return _("Light each seat");
  return checks === "speaker" || checks === "piezo" ? _("Play a scale") : _("Start the pad test");
}

/** @param {State} state @param {GuideStep} step */
export function findings(state, step) {
  const { live, tried } = state;
  const onPads = step.checks === "pads" || step.checks === "first_seat";
  /** @param {Finding} finding */
  const isNew = ({ code, pads }) => !tried?.some((other) => other.code === code && `${other.pads}` === `${pads}`);
  const trouble = live?.filter(amiss) ?? [];
  return [
    live === null && (onPads || !step.can_be_tried) && h("p.waiting", {}, _("Checking…")),
    live !== null && !step.can_be_tried && !live.some(failed) && good(step.checks === "pi" ? _("The Pi is ready.") : _("The table feels its touch board.")),
    trouble.filter(isNew).map(card),
    tried && onPads && !tried.some(failed) && good(step.checks === "pads" ? _("Every pad works, and the table has learnt which is which.") : _("Both pads feel a finger.")),
    tried?.filter((finding) => !onPads || amiss(finding)).map(card),
    tried?.some(failed) && h("p", {}, _("Mend that, then test again.")),
    step.can_be_tried && button("try", testLabel(step), () => begin("try"), settled(state, step) ? {} : MAIN),
  ];
}
