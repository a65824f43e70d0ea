// Small things that are drawn in several places.

import { msUntil } from "./clock.js";
import { h, icon } from "./dom.js";
import { words } from "./i18n.js";
import { act } from "./link.js";
import { offered, reducedMotion } from "./table.js";

export function cardFace(kind, alt = words.cards[kind].name) {
  return h("img.card", { src: `/static/cards/${kind}.svg`, alt, draggable: "false" });
}

export function cardBack(number) {
  if (number === null) return h("span.card.gap");
  return h("span.card.back", {}, h("b", {}, number));
}

export function badge(seat, content = seat) {
  return h(`span.badge.colour-${seat}`, { "aria-hidden": "true" }, content);
}

export function button(id, label, onclick, { picture, look, ...attributes } = {}) {
  const selector = look ? `button.button.${look}` : "button.button";
  const all = { type: "button", "data-id": id, onclick, ...attributes };
  return h(selector, all, picture && icon(picture), label);
}

// Nothing, unless the table allows it now.
export const actionButton = (name, looks) => offered(name) && button(name, words.actions[name], () => act(name), looks);

export function iconButton(id, picture, label, onclick) {
  return button(id, null, onclick, { picture, look: "round", "aria-label": label, title: label });
}

// One choice among a few: `choices` holds [value, label] pairs, and `current` one value or several.
export function choice(id, label, choices, current, choose) {
  const buttons = choices.map(([value, text]) =>
    button(`${id}-${value}`, text, () => choose(value), { "aria-pressed": String([current].flat().includes(value)) }),
  );
  const group = h("div.choices", { role: "group", "aria-label": label }, buttons);
  return h("div.choice", {}, h("span", { "aria-hidden": "true" }, label), group);
}

// A bar that runs out at this time of the table's.
export function fuse(until) {
  const bar = h("span.fuse");
  const duration = Math.max(1, msUntil(until));
  const easing = reducedMotion.matches ? "steps(4)" : "linear";
  bar.animate({ scale: ["1 1", "0 1"] }, { duration, easing, fill: "forwards" });
  return bar;
}
