// What this page knows of the table, and what follows from it.

export const table = {
  connected: false,
  hello: null, // what the server offers this page
  view: null, // with `turn`, whose call it is in words
  phones: [], // { seat, name, waiting, gone }, for each that holds a seat
  prompt: "",
  hint: "",
  count: "",
  figures: [], // the count in large figures
  remark: "", // what was last mentioned, for the seats to show
  piles: {}, // "3 cards", by the number
  menu: [],
  lane: [0, 0], // the milliseconds that the photo finish shows
  curves: {}, // by pad, how hard its finger pressed through the last call, from 0 to 100
  // A verdict stays on show for a moment before the cards move: { before, verdict, told }.
  reveal: null,
};

export const changes = new EventTarget();

export function changed() {
  changes.dispatchEvent(new Event("change"));
}

function stored(storage) {
  return new Proxy({}, {
    get(_target, name) {
      try {
        return JSON.parse(storage.getItem(name)) ?? undefined;
      } catch {
        return undefined; // another program once had this port
      }
    },
    set(_target, name, value) {
      storage.setItem(name, JSON.stringify(value));
      changed();
      return true;
    },
  });
}

export const browserChoices = stored(localStorage);
export const tabChoices = stored(sessionStorage);

export const touchScreen = matchMedia("(pointer: coarse)");
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// "table", "scoreboard", "guest" (a phone yet to sit down) or the number of a seat.
export function role() {
  const phone = table.hello.join && Math.min(screen.width, screen.height) < 600;
  return tabChoices.role ?? (phone ? "guest" : "table");
}

export const phoneAt = (seat) => table.phones.find((phone) => phone.seat === seat && !phone.waiting);

// Whether this page has a seat in the next game, but not in this one.
export const isWaiting = () => table.phones.some(({ seat, waiting }) => waiting && seat === role());

// Whether this page acts for that player. The table's screen stands in for a phone that has gone.
export function isMine({ seat, bot }) {
  return !bot && (role() === seat || (role() === "table" && (phoneAt(seat)?.gone ?? true)));
}

export const mySeats = () => table.view.seats.filter(isMine).map(({ seat }) => seat);

// Those who have left, and get their cards back by resting a finger.
export const mayComeBack = () => (table.view.winners.length ? [] : table.view.departed.filter(isMine).map(({ seat }) => seat));

// The seats whose pads are on this page.
export const padSeats = () => ((table.hello.pads || role() !== "table") && table.view.phase !== "lobby" ? [...mySeats(), ...mayComeBack()] : []);

// Where the page has buttons for the choice, a stray tap on a pad must not make it.
export function padsAreLive() {
  const { phase, menu } = table.view;
  return !["over", "asleep"].includes(phase) && menu?.seat !== null;
}

export const padsOf = (seat) => [`${seat}L`, `${seat}R`];
export const seatOf = (pad) => Number(pad[0]);
export const wantedPads = (seat) => table.view.pads.filter((pad) => seatOf(pad) === seat);

export const offers = () => table.view.actions;
export const offered = (name) => offers().some((offer) => offer.name === name);

export const inCall = () => table.view.secret;
export const byCaller = () => table.view.timing.start === "caller"; // there is no count-in
export const inTutorial = () => table.view.practice && !table.view.box;
export const inPractice = () => table.view.practice && table.view.box;

// The cards as they lie on the page, which lag behind the table during a reveal.
export const shownView = () => table.reveal?.before ?? table.view;

// The reading of the call just played, for as long as its fingers are left on show.
export function countOnShow() {
  return table.reveal || table.view.phase === "claim" ? table.view.last?.reading : null;
}

export function mayKey() {
  const { phase, announcer, options } = table.view;
  const wanted = options.calls === "key" || role() === announcer;
  return phase === "waiting" && wanted && mySeats().includes(announcer);
}

export function mayClaim() {
  return offered("claim") && mySeats().includes(table.view.last.announcer);
}

export function mayStrike() {
  return offered("strike") && mySeats().includes(table.view.announcer);
}

export function numbersUpTo(highest) {
  return Array.from({ length: highest + 1 }, (_unused, number) => number);
}
