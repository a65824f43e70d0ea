// Text is never cut: it shrinks until it fits its box.

const SMALLEST_PX = 14;
const STEP = 0.88;

/** @type {WeakMap<HTMLElement, string>} */
const fitted = new WeakMap();

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/**
 * Where the smallest type is too large, the box is marked "tight", then "tighter" too, and style
 * sheets drop its extras.
 * @param {HTMLElement} box Its size must not depend on its text.
 * @param {number} largest In pixels.
 */
export function fit(box, largest) {
  const facts = `${box.clientWidth} ${box.clientHeight} ${largest} ${document.fonts.status} ${box.textContent}`;
  if (fitted.get(box) === facts) return;
  fitted.set(box, facts);
  for (const squeeze of [0, 1, 2]) {
    box.classList.toggle("tight", squeeze > 0);
    box.classList.toggle("tighter", squeeze > 1);
    for (let size = largest; ; size *= STEP) {
      box.style.fontSize = `${Math.max(size, SMALLEST_PX)}px`;
      if (!overflows(box)) return;
      if (size <= SMALLEST_PX) break;
    }
  }
}
