// How many fingers this screen feels at once, and what to do when the players have more.

import { _ } from "./i18n.js";
import { hello, sharers, view } from "./known.js";
import { act } from "./link.js";
import { isSmall } from "./plan.js";
import { browserChoices, offered, role, tabChoices, touchScreen } from "./table.js";

const PHONE = 5;
const TABLET = 10;

/** @type {{ touches?: number }} */
const learnt = tabChoices;

/** @type {{ keys?: string }} */
const chosen = browserChoices;

// iPads and Android tablets report five, however many they feel.
export function touchLimit() {
  const usual = isSmall(screen.width, screen.height) ? PHONE : TABLET;
  return learnt.touches ?? (navigator.maxTouchPoints > PHONE ? navigator.maxTouchPoints : usual);
}

/**
 * An iPhone cancels every touch when one too many lands.
 * @param {number} held The fingers that were on the pads.
 */
export function touchesCancelled(held) {
  if (held >= PHONE && held < touchLimit()) learnt.touches = held;
}

/** @param {number} fingers */
const tooMany = (fingers) => touchScreen.matches && hello().pads && role() === "table" && fingers > touchLimit();

let asked = false;

/** At a double that this screen could not feel, the table takes one finger each. */
export function spareFingers() {
  const needed = offered("one_finger") && !view().one_finger && !byTapping() && tooMany(2 * sharers().length);
  if (needed && !asked) act("one_finger", { number: 1 });
  asked = needed;
}

/** One tap rests a finger and the next lifts it, so that none stays on the glass. */
export const byTapping = () => touchScreen.matches && (chosen.keys === "tap" || tooMany(sharers().length));

export function crowdingWarning() {
  const limit = touchLimit();
  if (tooMany(sharers().length)) {
    return _("This screen feels only {limit} fingers. Tap your pad to rest a finger, and again to lift it.", { limit });
  }
  return tooMany(2 * sharers().length) && _("This screen feels only {limit} fingers, so doubles take one finger each.", { limit });
}
