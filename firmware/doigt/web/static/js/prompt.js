// The one thing to read: what has just happened, or what to do now.

import { beatTrack } from "./beat.js";
import { ownCall } from "./call.js";
import { adviceFor } from "./coach.js";
import { byTapping } from "./crowding.js";
import { h, icon, redraw } from "./dom.js";
import { ruledBy } from "./finish.js";
import { fit } from "./fit.js";
import { _, words } from "./i18n.js";
import { keyName } from "./keyboard.js";
import { sentences, withNames } from "./naming.js";
import { fuse } from "./pieces.js";
import { layout } from "./stage.js";
import {
  browserChoices, byCaller, inCall, inPractice, inTutorial, mayClaim, mayComeBack, mayKey, mayStrike, mySeats, padSeats, table, touchScreen, wantedPads,
} from "./table.js";
import { faults, lastVerdict, verdictFacts } from "./verdict.js";
import { nameOf } from "./words.js";

const element = document.getElementById("prompt");

const callsAloud = (seat) => table.view.announcer === seat && table.view.options.calls !== "key" && !table.view.keyed;
const speakUp = () => (byCaller() ? _("Say your call aloud, when you like.") : _("Say your call aloud on the fourth beat."));
const liftOrStay = () => (byCaller() ? _("Lift or stay when the number is called.") : words.lift_or_stay);

// With no count-in, from the moment that a lift would make the call.
function armed(advice, seat) {
  const { view } = table;
  if (view.called !== null) return [String(view.called), advice?.move ?? table.prompt];
  const calling = (seat ?? view.announcer) === view.announcer;
  if (calling && mayStrike()) {
    const how = touchScreen.matches ? _("Lift, or tap your other pad, to have it called out.") : _("Lift, or press Enter, to have it called out.");
    return [_("When you like!"), advice?.move ?? `${reminder()} ${how}`];
  }
  if (seat && callsAloud(seat)) return [_("Call when you like!"), advice?.move ?? _("If nobody lifts, tap once, or twice if you were right.")];
  return [view.turn || table.prompt, advice?.move ?? liftOrStay()];
}

// A headline, and a line beneath it: for this seat, or else for whoever plays alone here.
export function instruction(seat = mySeats().length === 1 ? mySeats()[0] : null) {
  const { view, prompt } = table;
  if (mayComeBack().includes(seat)) return [_("Rest a finger to come back."), ""];
  const advice = inTutorial() && view.card ? adviceFor(view) : null;
  if (inCall() && byCaller()) return armed(advice, seat);
  if (inCall()) {
    if (inPractice()) return ["", _("Lift right on the fourth beat.")];
    return ["", advice?.move ?? (seat && callsAloud(seat) ? speakUp() : `${reminder()} ${prompt}`)];
  }
  if (view.phase === "claim") {
    const how = mayClaim() && !touchScreen.matches ? `${prompt} ${_("Or press Enter.")}` : prompt;
    return [table.count, [...faults(), seat && seat !== view.announcer ? view.turn : how].join(" ")];
  }
  if (view.phase === "vote") return [prompt, ruledBy()];
  if (view.phase !== "waiting") return [prompt, view.menu?.seat || view.phase === "finale" ? table.hint : ""];
  if (view.absent.length && !view.absent.includes(seat)) return [prompt, table.hint];
  if (mayKey() && !view.keyed && (seat ?? view.announcer) === view.announcer) {
    const headline = layout.speaking ? _("Pick your call!") : _("{name}, pick your call!", { name: nameOf(view.announcer) });
    if (layout.shared) return [headline, touchScreen.matches ? _("Hide it with your hand, and tap +.") : _("Type it behind your hand.")];
    return advice ? ["", advice.why] : [headline, _("How many fingers will stay down, yours included?")];
  }
  if (view.box && !view.practice && view.last?.reading && view.missing.length) return [table.count, prompt];
  return awaitedFingers(advice, seat);
}

function reminder() {
  return ownCall() === null ? "" : _("Your call is {number}.", { number: ownCall() });
}

function awaitedFingers(advice, seat) {
  const { view, prompt } = table;
  const turn = reminder() || (layout.shared && seat === view.announcer && view.keyed ? "" : view.turn);
  const told = advice && view.announcer === seat && view.keyed ? advice.move : advice?.why;
  if (seat && callsAloud(seat) && !told) {
    const missing = padSeats().includes(seat) && view.missing.includes(seat);
    return [missing ? howToRest(wantedPads(seat)) : _("Your turn!"), speakUp()];
  }
  if (!padSeats().includes(seat) || !view.missing.includes(seat)) {
    if (told) return [prompt, told];
    return turn ? [turn, !seat && callsAloud(view.announcer) ? `${prompt} ${speakUp()}` : prompt] : [prompt, ""];
  }
  const practice = inPractice() && _("Lift right on the fourth beat.");
  const how = view.one_finger && view.second !== null ? _("Your finger counts on both cards.") : liftOrStay();
  return [howToRest(wantedPads(seat)), told ?? (practice || [turn, how].filter(Boolean).join(" "))];
}

function howToRest(pads) {
  if (byTapping()) return pads.length === 2 ? _("Tap both pads") : _("Tap your pad");
  if (touchScreen.matches) return pads.length === 2 ? _("Hold both pads") : _("Hold your pad");
  const [key, other] = pads.map(keyName);
  if (browserChoices.keys === "tap") return other ? _("Tap {key} and {other}", { key, other }) : _("Tap {key}", { key });
  return other ? _("Hold {key} and {other}, or a pad", { key, other }) : _("Hold {key}, or your pad", { key });
}

// The last says which of the two lines stays, where there is room for only one.
function wording(seat) {
  const { view, reveal } = table;
  const outcome = reveal?.verdict?.outcome;
  if (outcome) {
    const counted = layout.speaking && view.last?.reading && table.count;
    return [[words.outcomes[outcome], counted], ruledBy() || reveal.told.join(" "), outcome, Boolean(ruledBy())];
  }
  const [headline, detail] = instruction(seat);
  const news = !inCall() && view.phase === "waiting" && (ruledBy() || table.remark);
  return [headline, news || detail, null, Boolean(news) || (inTutorial() && Boolean(detail)) || (layout.shared && mayKey() && !view.keyed && seat === view.announcer)];
}

const verdict = (outcome, name, count) => [h("span", {}, icon(outcome), name), count && [" ", h("span.counted", {}, count)]];

// Into the centre, or into a seat.
export function say(box, seat, largest) {
  const { view } = table;
  const [headline, detail, outcome, detailFirst] = wording(seat);
  const counting = view.ticks.length > 0 && view.beat;
  // Round a tablet, the centre is upside down for some.
  const recalled = seat && layout.shared && !outcome && view.phase !== "vote" && verdictFacts();
  redraw(box, [headline, detail, counting, view.until, outcome, recalled], () => {
    const lead = counting ? beatTrack() : h(detailFirst ? "p.headline.extra" : "p.headline", { "data-outcome": outcome }, outcome ? verdict(outcome, ...headline) : sentences(headline));
    return [lead, h(detailFirst ? "p.detail" : "p.detail.extra", {}, withNames(view.cue ? headline : detail)), view.until !== null && !outcome && fuse(view.until), recalled && h("div.aside", {}, lastVerdict())];
  });
  fit(box, largest);
}

export function drawPrompt() {
  element.hidden = layout.speaking;
  if (!layout.speaking) say(element, undefined, 24);
}
