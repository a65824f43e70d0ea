// The middle of the table: the draw pile, the cards in play, and their flight to a winner.

import { h, redraw } from "./dom.js";
import { finishIsFolded } from "./finish.js";
import { fit } from "./fit.js";
import { _, words } from "./i18n.js";
import { withNames } from "./naming.js";
import { waitingList } from "./phones.js";
import { cardBack, cardFace } from "./pieces.js";
import { practiceTarget, practiceFacts } from "./practice.js";
import { seatElement } from "./seat.js";
import { layout } from "./stage.js";
import { countOnShow, inPractice, isWaiting, reducedMotion, shownView, table } from "./table.js";
import { faults, lastVerdict, verdictFacts } from "./verdict.js";
import { kinds } from "./words.js";

const FLIGHT_MS = 650;

const cards = document.getElementById("cards");
const effect = document.getElementById("effect");

export function drawCards() {
  const { card, second, draw_size: size, draw_top: top, box } = shownView();
  const reading = box && table.view.phase === "waiting" ? table.view.last?.reading : countOnShow();
  const counts = reading ? table.figures : [];
  if (inPractice()) redraw(cards, practiceFacts(), practiceTarget);
  else if (box) redraw(cards, counts, () => boxCounts(counts));
  else {
    redraw(cards, [card, second, size, top], () => [drawPile(size, top), inPlay(card, second)]);
    cards.querySelectorAll(".count").forEach((spot, i) => (spot.textContent = counts[i] ?? ""));
  }
  drawEffect(card, box);
  // Three cards lie side by side, or one above the other in a narrow centre.
  const [tall, wide] = layout.room === "narrow" ? [0.21, 0.6] : [0.6, 0.29];
  cards.style.setProperty("--full", `${Math.min(230, cards.clientHeight * tall, cards.clientWidth * wide)}px`);
}

// Beside the cards: what the one in play does, and the last verdict if the photo finish is folded.
function drawEffect(card, box) {
  const verdict = finishIsFolded() && verdictFacts();
  redraw(effect, [card, box, inPractice(), isWaiting(), waitingList(), verdict], () => {
    if (isWaiting()) return h("p.paper", {}, _("A game is under way. You will have a seat at the next one."));
    const last = verdict && lastVerdict();
    const about = card && [h(last ? "h2.aside" : "h2", {}, words.cards[card].name), h(last ? "p.aside" : "p.extra", {}, words.cards[card].effect)];
    const ownCards = box && !inPractice() && h("p.extra", {}, _("Play with your own cards: the table beats time and counts."));
    const blame = box && verdict && faults().length > 0 && h("p.blame", {}, withNames(faults().join(" ")));
    const waiting = waitingList() && h("p.extra.waiting", {}, waitingList());
    return (last || about || ownCards) && h("div.paper", {}, last, about, blame || ownCards, waiting);
  });
  fit(effect, ["wide", "tall"].includes(layout.room) ? 20 : 17);
}

// The centre in small, for a seat that sees it upside down.
export function glance() {
  const { card, second, draw_size: size, draw_top: top, box } = shownView();
  if (box || !card) return null;
  return [h("span.stock", {}, cardBack(top), h("b", {}, `×${size}`)), cardFace(card, ""), second !== null && cardBack(second)];
}

function drawPile(size, top) {
  const label = `${words.draw_pile}, ${table.piles[size]}`;
  return h("div.draw", { "data-source": "draw", "data-thick": size > 1 },
    cardBack(top),
    h("span.size", { role: "img", "aria-label": label }, `×${size}`),
  );
}

function inPlay(card, second) {
  const spot = (source, picture) => h("div.in-play", { "data-source": source }, picture, h("b.count"));
  return [card && spot("turned", cardFace(card)), second !== null && spot("second", cardBack(second))];
}

function boxCounts(counts) {
  if (counts.length) return counts.map((count) => h("b.count.alone", {}, count));
  return h("div.fan", {}, kinds().map((kind) => cardFace(kind, "")));
}

// To be called while the cards are still where the verdict found them.
export function flyCards({ announcer, won }) {
  const goal = seatElement(announcer)?.querySelector(".pile .card")?.getBoundingClientRect();
  if (!goal || reducedMotion.matches) return;
  won.forEach((source, i) => {
    const from = typeof source === "number" ? seatElement(source) : cards.querySelector(`[data-source=${source}]`);
    const card = from?.querySelector(".card");
    if (card) fly(card, goal, i * 120);
  });
}

function fly(card, goal, delay) {
  const start = card.getBoundingClientRect();
  const { fontSize, width } = getComputedStyle(card);
  const flier = h("div.flier", { "aria-hidden": "true", "--card": width }, card.cloneNode(true));
  flier.style.fontSize = fontSize;
  const centre = (box) => `calc(${box.x + box.width / 2}px - 50%) calc(${box.y + box.height / 2}px - 50%)`;
  const shrink = Math.min(goal.width, goal.height) / parseFloat(width);
  document.body.append(flier);
  const path = { translate: [centre(start), centre(goal)], scale: [1, 1.15, shrink], rotate: ["0deg", "360deg"] };
  const timing = { duration: FLIGHT_MS, delay, easing: "ease-in-out", fill: "both" };
  flier.animate(path, timing).onfinish = () => flier.remove();
}
