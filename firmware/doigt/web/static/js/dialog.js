// The one dialog. It is redrawn with the table, so what it shows is never stale.

import { h, redraw } from "./dom.js";
import { highlighted } from "./enter.js";
import { loseFingers } from "./fingers.js";
import { _ } from "./i18n.js";
import { button, iconButton } from "./pieces.js";

const dialog = document.querySelector("dialog");
let shown = null;
let opened = 0;
let opener = null; // its `data-id`, since it may be redrawn meanwhile

export const closeDialog = () => dialog.close();

// `title` and `facts` are functions: the content is rebuilt when the facts change.
export function openDialog(title, build, facts = () => null) {
  loseFingers(); // no count-in starts behind it
  shown = { title, build, facts, number: ++opened };
  draw();
  if (!dialog.open) {
    opener = document.activeElement.dataset.id;
    dialog.showModal();
  }
  (highlighted(dialog) ?? dialog.querySelector("button")).focus();
  dialog.querySelector("input")?.focus();
}

export function confirmed(label, action) {
  return () => openDialog(() => label, (close) =>
    h("div.row", {},
      button("confirm", _("Yes, do it"), closing(close, action), { look: "danger" }),
      button("cancel", _("No"), close, { look: "main" }),
    ),
  );
}

export function closing(close, action) {
  return () => {
    close();
    action();
  };
}

export function drawDialog() {
  if (dialog.open) draw();
}

function draw() {
  const { title, build, facts, number } = shown;
  redraw(dialog, [number, facts()], () => [
    h("header", {}, h("h2", { id: "dialog-title" }, title()), iconButton("close", "miss", _("Close"), closeDialog)),
    build(closeDialog),
  ]);
}

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  const controls = [...document.querySelectorAll(`main [data-id="${opener}"]`)];
  controls.find((control) => control.offsetParent)?.focus();
});

dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) closeDialog();
});
