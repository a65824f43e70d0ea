// Text is never cut: it shrinks until it fits its box.

const SMALLEST_PX = 14;
const STEP = 0.88;
const SQUEEZES = ["snug", "tight", "tighter", "tightest"];

/** @type {WeakMap<HTMLElement, string>} */
const fitted = new WeakMap();

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/**
 * Where the smallest type is too large, the box gets one more class of `SQUEEZES` at a time, and
 * the style sheets drop its extras and shorten its names.
 * @param {HTMLElement} box Its size must not depend on its text.
 * @param {number} largest In pixels.
 */
export function fit(box, largest) {
  const facts = () => `${box.clientWidth} ${box.clientHeight} ${largest} ${document.fonts.status} ${box.textContent}`;
  if (fitted.get(box) === facts()) return;
  /** @param {number} size */
  const fits = (size) => {
    box.style.fontSize = `${size}px`;
    return !overflows(box);
  };
  box.classList.remove(...SQUEEZES);
  if (!fits(largest)) {
    for (const squeeze of SQUEEZES) {
      if (fits(SMALLEST_PX)) break;
      box.classList.add(squeeze);
    }
    let size = largest;
    while (!fits(size) && size > SMALLEST_PX) size = Math.max(size * STEP, SMALLEST_PX);
  }
  fitted.set(box, facts());
}
