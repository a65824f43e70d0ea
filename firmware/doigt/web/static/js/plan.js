// Shares a screen out between the seats and the centre, in pixels. No two boxes overlap.

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Box
 * @typedef {Box & { turn: number, chip: boolean }} Place A chip has no room for pads.
 * @typedef {{ places: Place[], centre: Box }} Plan The places run clockwise, from the bottom.
 */

const SMALL = 600;
const CHIP_WIDTH = 160; // holds a name of sixteen letters on one line
const SHALLOWEST_CHIP = 40;
const LONGEST_SEAT = 880;
const LONGEST_OWN_SEAT = 640;
const SHALLOWEST_SEAT = 134; // holds a name, three lines of text and a pad, one above the other
const FLAT_SEAT = { long: 300, deep: 104 }; // has its pads beside the text instead
const CENTRE = { wide: 88, high: 64 }; // holds the cards, the last verdict and two buttons
const UNDER_CHIPS = 150; // what the chips leave of the centre, if they can

// Seats at the bottom, left, top and right, from four players up.
const ROUND_WIDE = [[1, 1, 1, 1], [1, 1, 2, 1], [2, 1, 2, 1], [2, 1, 3, 1], [3, 1, 3, 1]];
const ROUND_TALL = [[1, 1, 1, 1], [1, 2, 1, 1], [1, 2, 1, 2], [1, 3, 1, 2], [1, 3, 1, 3]];

/** @type {(width: number, height: number) => boolean} */
export const isSmall = (width, height) => Math.min(width, height) < SMALL;

/**
 * Divides a strip along one edge, from its left or its top.
 * @param {Box} strip
 * @param {number} count
 * @param {number} turn In degrees: a quarter turn makes the strip upright.
 * @returns {Place[]}
 */
function along(strip, count, turn) {
  const upright = turn % 180 !== 0;
  const share = (upright ? strip.height : strip.width) / count;
  const length = Math.min(share, LONGEST_SEAT);
  return Array.from({ length: count }, (_unused, i) => {
    const start = i * share + (share - length) / 2;
    const span = upright ? { y: strip.y + start, height: length } : { x: strip.x + start, width: length };
    return { ...strip, ...span, turn, chip: false };
  });
}

/**
 * The ways to share the players among the bottom, left, top and right, the best first.
 * @type {(width: number, height: number, players: number, facing: boolean) => number[][]}
 */
function edgeCounts(width, height, players, facing) {
  if (facing && players >= 4 && !isSmall(width, height)) return [(width > height ? ROUND_WIDE : ROUND_TALL)[players - 4]];
  const [few, many] = [Math.floor(players / 2), Math.ceil(players / 2)];
  return [[few, 0, many, 0], [0, many, 0, few]];
}

/**
 * How a seat arranges what it shows, or null if it has no room for that.
 * @param {Place} place
 */
export function sizeOf({ width, height, turn, chip }) {
  const [long, deep] = turn % 180 ? [height, width] : [width, height];
  if (chip) return "chip";
  if (deep < SHALLOWEST_SEAT) return long >= FLAT_SEAT.long && deep >= FLAT_SEAT.deep ? "flat" : null;
  if (long < CHIP_WIDTH) return null;
  return long < 270 || deep < 170 ? "small" : "full";
}

/**
 * Everyone round one screen, or null if it is too small for so many.
 * @type {(width: number, height: number, players: number, facing: boolean) => Plan | null}
 */
export function sharedPlan(width, height, players, facing) {
  const plans = edgeCounts(width, height, players, facing).map((counts) => roundTheEdges(width, height, counts, facing));
  return plans.find(({ places }) => places.every(sizeOf)) ?? null;
}

/** @type {(width: number, height: number, counts: number[], facing: boolean) => Plan} */
function roundTheEdges(width, height, [bottom, left, top, right], facing) {
  const across = bottom && left ? Math.min(width, height) : bottom ? height : width;
  const share = isSmall(width, height) ? 0.36 : facing ? 0.285 : 0.27;
  const deepest = Math.min(300, (across - (left ? CENTRE.wide : CENTRE.high)) / 2);
  const depth = Math.floor(Math.min(Math.max(SHALLOWEST_SEAT, across * share), deepest));
  const [side, row] = [left ? depth : 0, bottom ? depth : 0];
  const centre = { x: side, y: row, width: width - 2 * side, height: height - 2 * row };
  // The corners go to the edges whose seats are the shorter of room.
  const rowsFirst = width / Math.max(top, bottom) < height / Math.max(left, right) || !left;
  const rows = rowsFirst ? { x: 0, width } : { x: centre.x, width: centre.width };
  const sides = rowsFirst ? { y: centre.y, height: centre.height } : { y: 0, height };
  const places = [
    ...along({ ...rows, y: height - depth, height: depth }, bottom, 0).reverse(),
    ...along({ ...sides, x: 0, width: depth }, left, 90).reverse(),
    ...along({ ...rows, y: 0, height: depth }, top, facing ? 180 : 0),
    ...along({ ...sides, x: width - depth, width: depth }, right, -90),
  ];
  return { places, centre };
}

/**
 * Rows of chips along the top, and the room that is left under them.
 * @type {(width: number, height: number, count: number, deepest: number) => Plan}
 */
function chips(width, height, count, deepest) {
  const rows = Math.ceil(count / Math.max(1, Math.floor(width / (deepest > 60 ? 1.25 * CHIP_WIDTH : CHIP_WIDTH))));
  const columns = Math.ceil(count / rows);
  const long = Math.min(width / columns, 360);
  const deep = Math.floor(Math.max(SHALLOWEST_CHIP, Math.min((height - UNDER_CHIPS) / rows, deepest)));
  const places = Array.from({ length: count }, (_unused, i) => {
    const row = Math.floor(i / columns);
    const margin = (width - long * Math.min(columns, count - row * columns)) / 2;
    return { x: margin + (i % columns) * long, y: row * deep, width: long, height: deep, turn: 0, chip: true };
  });
  return { places, centre: { x: 0, y: rows * deep, width, height: height - rows * deep } };
}

/**
 * A screen that nobody plays on.
 * @type {(width: number, height: number, players: number) => Plan}
 */
export const scoreboardPlan = (width, height, players) => chips(width, height, players, isSmall(width, height) ? 60 : height > 700 ? 128 : 92);

/**
 * One player's screen: theirs is the first place.
 * @type {(width: number, height: number, players: number) => Plan}
 */
export function ownPlan(width, height, players) {
  const small = isSmall(width, height);
  const beside = small && width > height;
  const long = beside ? Math.max(width * 0.45, 280) : Math.min(width, LONGEST_OWN_SEAT);
  const deep = beside ? height : small ? Math.max(height * 0.41, 270) : Math.min(height * 0.38, 320);
  const own = { x: beside ? width - long : (width - long) / 2, y: height - deep, width: long, height: deep };
  const rest = chips(beside ? own.x : width, beside ? height : own.y, players - 1, small ? 60 : 92);
  return { places: [{ ...own, turn: 0, chip: false }, ...rest.places], centre: rest.centre };
}

/**
 * Which arrangement of the centre suits its box. Only "wide" and "tall" hold the photo finish.
 * @param {Box} box
 */
export function roomOf({ width, height }) {
  if (width >= 700 && height >= 270 && width > height) return "wide";
  if (width >= 330 && height >= 600) return "tall";
  if (width < 300 && height > width) return "narrow";
  if (height < 106) return "strip";
  return height < 200 ? "low" : "small";
}
