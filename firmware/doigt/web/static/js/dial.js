// A secret call on a shared screen. The dial starts anywhere, so the taps give nothing away, and
// its figure is small enough for one hand to hide.

import { keyCall, takeCallBack } from "./call.js";
import { h } from "./dom.js";
import { _ } from "./i18n.js";
import { view } from "./known.js";
import { button, iconButton } from "./pieces.js";

export function dial() {
  const numbers = view().highest_call + 1;
  const figure = h("output.peep", { "aria-label": _("Your call") }, "?");
  const keep = iconButton("dial-keep", "hit", _("Keep this number"), () => keyCall(Number(figure.textContent)));
  keep.disabled = true;
  function next() {
    figure.textContent = keep.disabled ? Math.floor(Math.random() * numbers) : (Number(figure.textContent) + 1) % numbers;
    keep.disabled = false;
    takeCallBack(); // which tells the table that the caller is still here
  }
  const step = button("dial-next", "+", next, { picture: undefined, look: "round.main" });
  step.toggleAttribute("data-repeats");
  step.setAttribute("aria-label", _("Next number"));
  return h("div.dial", {}, figure, step, keep);
}
