import { h } from "../js/dom.js";

/** @param {string} id @param {string} label @param {() => void} onclick @param {object} attributes */
export function button(id, label, onclick, attributes = {}) {
  return h("button.button", { type: "button", "data-id": id, onclick, ...attributes }, label);
}

export const MAIN = { class: "button main" };

/**
 * One of several, as large buttons.
 * @template {string | number} T
 * @param {string} id @param {string} legend @param {[T, string][]} options @param {T | null} chosen
 * @param {(value: T) => void} choose
 */
export function choice(id, legend, options, chosen, choose) {
  return h(`fieldset.${id}`, {},
    h("legend", {}, legend),
    options.map(([value, label], index) =>
      button(`${id}-${index}`, label, () => choose(value), { "aria-pressed": String(value === chosen) })),
  );
}
