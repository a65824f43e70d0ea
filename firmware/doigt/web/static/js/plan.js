// Shares a screen out between the seats and the centre, in pixels. No two boxes overlap.

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Box
 * @typedef {Box & { turn: number, chip: boolean }} Place A chip has no room for pads.
 * @typedef {{ places: Place[], centre: Box }} Plan The places run clockwise, from the bottom.
 */

const SMALL = 600;
const CHIP_WIDTH = 186; // holds a name of sixteen letters on one line
const LONGEST_SEAT = 880;
const LONGEST_OWN_SEAT = 640;
const SHALLOWEST_SEAT = 130; // holds a name, a button and a pad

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

/** @type {(width: number, height: number, players: number, facing: boolean) => number[]} */
function edgeCounts(width, height, players, facing) {
  if (facing && players >= 4 && !isSmall(width, height)) return (width > height ? ROUND_WIDE : ROUND_TALL)[players - 4];
  const [few, many] = [Math.floor(players / 2), Math.ceil(players / 2)];
  return width / many >= CHIP_WIDTH || width > height ? [few, 0, many, 0] : [0, many, 0, few];
}

/**
 * Everyone round one screen.
 * @type {(width: number, height: number, players: number, facing: boolean) => Plan}
 */
export function sharedPlan(width, height, players, facing) {
  const [bottom, left, top, right] = edgeCounts(width, height, players, facing);
  const across = bottom && left ? Math.min(width, height) : bottom ? height : width;
  const share = across < 420 ? 0.345 : facing ? 0.285 : 0.27;
  const depth = Math.round(Math.max(SHALLOWEST_SEAT, Math.min(across * share, 300)));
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
 * @type {(width: number, height: number, count: number, small: boolean, deepest?: number) => Plan}
 */
function chips(width, height, count, small, deepest = 92) {
  const rows = Math.ceil(count / Math.max(1, Math.floor(width / CHIP_WIDTH)));
  const columns = Math.ceil(count / rows);
  const [long, deep] = [Math.min(width / columns, 360), small ? (rows > 2 ? 52 : 64) : deepest];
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
export const scoreboardPlan = (width, height, players) => chips(width, height, players, isSmall(width, height), height > 700 ? 128 : 92);

/**
 * One player's screen: theirs is the first place.
 * @type {(width: number, height: number, players: number) => Plan}
 */
export function ownPlan(width, height, players) {
  const small = isSmall(width, height);
  const beside = small && width > height;
  const long = beside ? Math.max(width * 0.45, 270) : Math.min(width, LONGEST_OWN_SEAT);
  const deep = beside ? height : small ? Math.max(height * 0.41, 270) : Math.min(height * 0.38, 320);
  const own = { x: beside ? width - long : (width - long) / 2, y: height - deep, width: long, height: deep };
  const rest = chips(beside ? own.x : width, beside ? height : own.y, players - 1, small);
  return { places: [{ ...own, turn: 0, chip: false }, ...rest.places], centre: rest.centre };
}

/**
 * Which arrangement of the centre suits its box. Only "wide" and "tall" hold the photo finish.
 * @param {Box} box
 */
export function roomOf({ width, height }) {
  if (width >= 700 && height >= 270 && width > height) return "wide";
  if (width >= 330 && height >= 600) return "tall";
  if (width < 300) return "narrow";
  if (height < 110 && width >= 500) return "strip";
  return height < 170 ? "low" : "small";
}
