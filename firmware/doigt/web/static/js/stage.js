// Puts the seats round the screen. A seat's place depends on who was dealt in and on nothing else,
// so that it stays by its player whoever leaves or turns to a phone.

import { isSmall, ownPlan, roomOf, scoreboardPlan, sharedPlan, sizeOf } from "./plan.js";
import { buildSeat, updateSeat } from "./seat.js";
import { browserChoices, changed, isMine, padSeats, role, table, touchScreen } from "./table.js";

const RESTING = ["over", "paused", "asleep", "off"];

const [stage, ring, centre] = ["stage", "ring", "centre"].map((id) => document.getElementById(id));
const main = document.querySelector("main");
const built = new Map(); // by seat: { element, facts }

// `speaking`: the seats say what the centre otherwise would. `crowded`: too many to share this screen.
export const layout = { shared: false, speaking: false, crowded: false, room: "wide", height: 0 };

const dealt = () => [...table.view.seats, ...table.view.departed].sort((one, other) => one.seat - other.seat);
const people = () => dealt().filter(({ bot }) => !bot);
const isShared = () => role() === "table" && people().length > 1;

export const seatsFaceOut = () => isShared() && (browserChoices.facing ?? touchScreen.matches);

const planToShare = () => sharedPlan(main.clientWidth, main.clientHeight, dealt().length, seatsFaceOut());

// Whether several people would play on this screen, which has no room for them.
export const isTooSmall = () => table.hello.pads && isShared() && people().filter(isMine).length > 1 && !planToShare();

// The seats in the order of their places, their plan, and whether that is a shared one.
function arrange(width, height) {
  const places = dealt();
  const shared = isShared() && sharedPlan(width, height, places.length, seatsFaceOut());
  if (shared) return [places, shared, true];
  const mine = places.filter((player) => (isShared() ? isMine(player) : !player.bot && [player.seat, "table"].includes(role())));
  if (mine.length !== 1) return [places, scoreboardPlan(width, height, places.length), false];
  const own = places.indexOf(mine[0]);
  return [[...places.slice(own), ...places.slice(0, own)], ownPlan(width, height, places.length), false];
}

function put(element, { x, y, width, height }) {
  for (const [name, px] of Object.entries({ x, y, width, height })) element.style.setProperty(`--${name}`, `${px}px`);
}

// Where the centre is too small for a panel, and no finger is wanted, the panel has the screen.
function panelTakesAll(box) {
  const { phase, menu } = table.view;
  const cramped = !["wide", "tall"].includes(roomOf(box)) || (phase === "over" && box.height < 120 + 26 * dealt().length);
  return cramped && (RESTING.includes(phase) || menu?.seat === null);
}

export function drawStage() {
  const { clientWidth: width, clientHeight: height } = stage;
  const [order, plan, shared] = arrange(width, height);
  const crowded = isTooSmall() && table.view.phase !== "over";
  ring.hidden = crowded || panelTakesAll(plan.centre);
  const box = ring.hidden ? { x: 0, y: 0, width, height } : plan.centre;
  const speaking = shared ? seatsFaceOut() || isSmall(width, height) : plan.places.some(({ chip }) => !chip);
  Object.assign(layout, { shared, speaking, crowded, room: roomOf(box), height: box.height });
  [centre, document.getElementById("notices")].forEach((element) => put(element, box));
  Object.assign(stage.dataset, { room: layout.room, phase: table.view.phase });
  stage.classList.toggle("shared", layout.shared);
  stage.classList.toggle("across", box.width > 1.3 * box.height);
  stage.classList.toggle("speaking", speaking);

  for (const [seat, { element }] of built) {
    if (order.some((player) => player.seat === seat)) continue;
    element.remove();
    built.delete(seat);
  }
  order.forEach(({ seat }, i) => {
    const place = plan.places[i];
    // Pads are rebuilt as rarely as can be: there may be a finger on one.
    const playable = !place.chip && padSeats().includes(seat);
    if (built.get(seat)?.playable !== playable) {
      built.get(seat)?.element.remove();
      built.set(seat, { element: ring.appendChild(buildSeat(seat, playable)), playable });
    }
    const { element } = built.get(seat);
    const [long, deep] = place.turn % 180 ? [place.height, place.width] : [place.width, place.height];
    put(element, { x: place.x + (place.width - long) / 2, y: place.y + (place.height - deep) / 2, width: long, height: deep });
    element.style.setProperty("--turn", `${place.turn}deg`);
    element.classList.toggle("short", long < 385);
    element.dataset.size = sizeOf(place);
  });
  order.forEach(({ seat }) => updateSeat(seat));
}

new ResizeObserver(changed).observe(main);
document.fonts.addEventListener("loadingdone", changed);
