// Keeps the screen on. The wake lock exists only over HTTPS and on localhost; elsewhere a playing
// video does it, provided that it has a sound track, is large, and is wound back rather than looped.

let wanted = false;

/** @type {WakeLockSentinel | null} */
let lock = null;

/** @type {HTMLVideoElement | null} */
let video = null;

function blankVideo() {
  const blank = document.createElement("video");
  Object.assign(blank, { id: "awake", playsInline: true, disableRemotePlayback: true });
  blank.setAttribute("aria-hidden", "true");
  for (const kind of ["mp4", "webm"]) {
    blank.append(Object.assign(document.createElement("source"), { src: `/static/awake.${kind}`, type: `video/${kind}` }));
  }
  blank.addEventListener("timeupdate", () => blank.currentTime > 2 && (blank.currentTime = 0));
  document.body.prepend(blank);
  return blank;
}

async function hold() {
  if (!wanted || document.hidden) return;
  try {
    if (!navigator.wakeLock) await (video ??= blankVideo()).play();
    else if (!lock || lock.released) lock = await navigator.wakeLock.request("screen");
  } catch {
    // Refused until the page has been touched: the next touch tries again.
  }
}

/** @param {boolean} on */
export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  if (on) {
    hold();
  } else {
    lock?.release();
    video?.pause();
  }
}

for (const type of ["pointerup", "keydown", "visibilitychange"]) document.addEventListener(type, hold);
