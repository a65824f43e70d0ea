// Maps the page's clock (milliseconds) to the table's (seconds), by the quickest round trip.

const SAMPLES = 8;
let samples = [];
let offset = 0;
let error = 0;

export function resetClock(tableNow) {
  samples = [];
  offset = tableNow - performance.now() / 1000;
}

export function learnClock(sent, tableNow) {
  const received = performance.now();
  const sample = { error: (received - sent) / 2000, offset: tableNow - (sent + received) / 2000 };
  // Older samples that cannot be squared with this one date from before the machine slept.
  const agrees = (old) => Math.abs(old.offset - sample.offset) <= old.error + sample.error + 0.005;
  samples = [...samples.filter(agrees), sample].slice(-SAMPLES);
  ({ offset, error } = samples.reduce((best, other) => (other.error < best.error ? other : best)));
}

// How far off `tableTime` may be, in seconds.
export const clockError = () => error;

export const tableTime = (pageTime = performance.now()) => pageTime / 1000 + offset;

export const msUntil = (time) => (time - tableTime()) * 1000;
