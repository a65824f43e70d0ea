// On the simulator, a click on a pad's tile or its key rests a finger on it.

const KEYS = [..."ASKLCVTYQWOPNMFG"]; // from 1L, as in a game for eight
const PADS = KEYS.map((_key, index) => `${Math.floor(index / 2) + 1}${index % 2 ? "R" : "L"}`);
const SHORTEST_MS = 400; // so that a quick click still shows

/** The pad under each key or pointer that is down. @type {Map<string | number, string>} */
const held = new Map();
/** @type {Map<string, number>} */
const pressedAt = new Map();

/** @param {string} pad */
export const keyOf = (pad) => KEYS[PADS.indexOf(pad)];

export function padsDown() {
  const recent = [...pressedAt].filter(([, at]) => performance.now() - at < SHORTEST_MS);
  return [...held.values(), ...recent.map(([pad]) => pad)];
}

/** @param {string | number} by @param {string | null | undefined} pad */
function press(by, pad) {
  if (!pad) return;
  held.set(by, pad);
  pressedAt.set(pad, performance.now());
}

addEventListener("pointerdown", ({ pointerId, target }) => {
  press(pointerId, /** @type {Element} */ (target).closest("[data-pad]")?.getAttribute("data-pad"));
});
addEventListener("keydown", ({ code, key, repeat, ctrlKey, metaKey, altKey }) => {
  if (!(repeat || ctrlKey || metaKey || altKey)) press(code, PADS[KEYS.indexOf(key.toUpperCase())]);
});
addEventListener("pointerup", ({ pointerId }) => held.delete(pointerId));
addEventListener("pointercancel", ({ pointerId }) => held.delete(pointerId));
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());
