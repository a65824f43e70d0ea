// The last verdict in a few words. It stays in sight until the next beat.

import { h, icon } from "./dom.js";
import { _ } from "./i18n.js";
import { told, view, vocabulary } from "./known.js";
import { withNames } from "./naming.js";
import { nameOf } from "./words.js";

/** @param {string} outcome */
export const stamp = (outcome) => h("b.stamp", { "data-outcome": outcome }, icon(outcome), vocabulary().outcomes[outcome]);

/** Who was at fault, a sentence for each kind of fault. */
export function faults() {
  const all = view().last?.reading?.faults ?? [];
  return Object.entries(vocabulary().faults).flatMap(([kind, fault]) => {
    const names = new Set(all.filter((each) => each.kind === kind).map(({ pad }) => nameOf(Number(pad[0]))));
    return names.size ? _("{names}: {fault}.", { names: [...names].join(", "), fault }) : [];
  });
}

export function summary() {
  const { last, doubt, said: number } = view();
  if (!last?.reading) return vocabulary().doubts[doubt ?? "pads"];
  if (last.announcer === null || number === null) return told().count;
  return _("{name} called {number}: {count}", { name: nameOf(last.announcer), number, count: told().count });
}

export const verdictFacts = () => [view().outcome, view().last && summary(), faults()];

/** Nothing, until a call has been judged. */
export function lastVerdict() {
  const { outcome } = view();
  const blame = faults().join(" ");
  return outcome && h("p.last", {},
    stamp(outcome), " ",
    h(blame ? "span.extra" : "span.gloss", {}, withNames(summary()), blame && ". "),
    h("span.blame", {}, withNames(blame)),
  );
}
