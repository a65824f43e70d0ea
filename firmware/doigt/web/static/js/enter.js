// Enter takes the highlighted choice, unless the focus is on a control of its own.

const HIGHLIGHTED = ":is([aria-current], .button.main):not(:disabled)";

/** @param {ParentNode} part */
export function highlighted(part) {
  const found = /** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll(HIGHLIGHTED));
  const shown = [...found].filter((control) => control.offsetParent !== null);
  return shown.find((control) => control.hasAttribute("aria-current")) ?? shown[0];
}

addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.defaultPrevented || !(event.target instanceof Element)) return;
  if (event.repeat) return event.preventDefault();
  if (event.target.closest("button, a, select, summary, form")) return;
  const part = document.querySelector("dialog[open], #lobby:not([hidden]), #panel:not([hidden])");
  const choice = part && highlighted(part);
  if (!choice) return;
  event.preventDefault();
  // Ending a name must not start the game.
  if (event.target.closest("input")) choice.focus();
  else choice.click();
});
