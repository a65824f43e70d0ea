// What can be done from any step: switch off, jump, and gather what a bug report needs.

import { h } from "../js/dom.js";
import { _ } from "../js/i18n.js";
import { leave } from "./box.js";
import { begin, card } from "./checks.js";
import { command } from "./link.js";
import { button } from "./pieces.js";

/** @import { State } from "./link.js" */

/** @param {State} state */
export function tools({ steps, numbered, step, may_switch_off }) {
  /** @param {Event} event */
  const onchange = (event) => {
    const list = /** @type {HTMLSelectElement} */ (event.target);
    leave(step, "go", { step: list.value });
    list.value = step; // until the table has moved
  };
  const options = steps.map(({ name, title }) => {
    const number = numbered.indexOf(name) + 1;
    return h("option", { value: name, selected: name === step }, number ? `${number}. ${title}` : title);
  });
  return [
    may_switch_off && button("off", _("Switch off, to move a wire"), () => command("off")),
    h("label", {}, _("Go to a step"), h("select", { onchange, "data-id": "steps" }, options)),
    button("leave", _("Leave set-up, and play"), () => leave(step, "play")),
  ];
}

/** @param {State} state */
export function evidence({ busy, reported, may_record, trace }) {
  const disabled = busy !== null;
  return [
    button("report", busy === "reporting" ? _("Checking…") : _("Make a bug report"), () => command("report"), { disabled }),
    reported && [
      h("a.button.main", { href: "/setup/report.json", download: true }, _("Save the report")),
      h("details", {}, h("summary", {}, _("What the report says")), h("div.findings", {}, reported.map(card))),
    ],
    may_record && button("record", _("Record a trace"), () => begin("record"), { disabled }),
    trace && [
      trace.map((sentence) => h("p", {}, sentence)),
      h("a.button.main", { href: "/setup/trace.csv", download: true }, _("Save the trace")),
    ],
  ];
}
