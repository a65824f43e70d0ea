// Makes every button safe from a double click, and answer while other fingers rest.
// The second click does nothing, even on a pad that the first has uncovered.

const DOUBLE_MS = 600;
const SLOW_DOUBLE_MS = 2000; // where the system itself counts a second click
const DOUBLE_PX = 24;
const CONTROLS = ":is(button, a, select, summary):not([data-pads])";

let last = { at: -Infinity, x: 0, y: 0 };

/** @type {Map<number, { button: Element | null, crowded: boolean }>} */
const touches = new Map();

/** @type {(event: Event, selector: string) => Element | null} */
const closest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

// Whatever has come under the pointer since the first click, the second is not meant for it.
/** @param {MouseEvent} event */
function isSecond(event) {
  const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_PX;
  const byPointer = event.detail > 0 || event.type !== "click";
  return byPointer && near && event.timeStamp - last.at < (event.detail > 1 ? SLOW_DOUBLE_MS : DOUBLE_MS);
}

/** @param {MouseEvent} event */
function guard(event) {
  if (closest(event, "[data-repeats]")) return;
  const backdrop = event.target instanceof HTMLDialogElement;
  if (isSecond(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click" && event.detail > 0 && (backdrop || closest(event, CONTROLS))) {
    last = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  }
}

addEventListener("click", guard, true);
addEventListener("mousedown", guard, true); // which is what opens a list, or moves the focus
addEventListener("pointerdown", (event) => event.pointerType !== "mouse" && closest(event, "[data-pads]") && guard(event), true);

addEventListener("pointerdown", (event) => {
  if (event.pointerType !== "touch") return;
  if (event.isPrimary) touches.clear();
  touches.set(event.pointerId, { button: closest(event, CONTROLS), crowded: false });
  if (touches.size > 1) touches.forEach((touch) => (touch.crowded = true));
}, true);

// Browsers make no click while other fingers rest, nor on the stage, which refuses their gestures.
addEventListener("pointerup", ({ pointerId, clientX, clientY }) => {
  const touch = touches.get(pointerId);
  touches.delete(pointerId);
  if (!touch?.button?.contains(document.elementFromPoint(clientX, clientY))) return;
  if (touch.button.matches(":disabled") || !(touch.crowded || touch.button.closest("#stage"))) return;
  touch.button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }));
});

addEventListener("pointercancel", ({ pointerId }) => touches.delete(pointerId));
