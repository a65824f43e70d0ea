"""What `doigt sim` prints for people."""

from doigt.game import Cards, Game, Outcome
from doigt.language import N_, _, ngettext
from doigt.table.match import BoxMatch, Call, Departure, Match, Return
from doigt.text import printable
from doigt_sim.games import Statistics

_OUTCOMES = {
    Outcome.HIT: N_("a hit"),
    Outcome.MISS: N_("a miss"),
    Outcome.REPLAY: N_("to be replayed"),
}
_FAULTS = {"early": N_("too early"), "late": N_("too late"), "returned": N_("came back")}
_RULINGS = {"void": N_("voided by the table"), "validate": N_("validated by the table")}


def game_report(match: Match) -> str:
    names = {player.seat: _name(player.seat, player.name) for player in match.setup.players}
    lines = []
    calls = 0
    before = Match.of(match.setup)
    for entry in match.entries:
        if isinstance(entry, Departure):
            lines.append("     " + _("{name} leaves the table.").format(name=names[entry.seat]))
        elif isinstance(entry, Return):
            lines.append("     " + _("{name} rejoins the table.").format(name=names[entry.seat]))
        else:
            calls += 1
            lines.append(f"{calls:3}. {_call(entry, before.game, names[before.game.announcer])}")
            lines += ["     " + detail for detail in _details(entry, before.game)]
        before = before.then(entry)
    return "\n".join([*lines, "", *_standing(match.game, names)]).lstrip("\n")


def box_report(match: BoxMatch) -> str:
    lines = []
    calls = (entry for entry in match.entries if isinstance(entry, Call))
    for number, call in enumerate(calls, 1):
        counts = call.reading.counts if call.reading else ()
        count = " | ".join(map(str, counts)) or _(_OUTCOMES[call.outcome])
        lines.append(f"{number:3}. {_labelled(_('Count'), count)}")
        lines += ["     " + detail for detail in _details(call, None)]
    return "\n".join(lines)


def _name(seat: int, name: str) -> str:
    return printable(name) or _("Player {seat}").format(seat=seat)


def _call(call: Call, game: Game, name: str) -> str:
    if call.reading is None:
        line = _("{name} calls on {card}, but the sensor cannot be trusted: {outcome}")
    elif call.number is None:
        line = _("{name} claims nothing on {card}, and the count is {count}: {outcome}")
    else:
        line = _("{name} calls {call} on {card}, and the count is {count}: {outcome}")
    text = line.format(
        name=name,
        call=call.number,
        card=_cards(game.in_play[:1]),
        count=" | ".join(map(str, call.reading.counts)) if call.reading else "",
        outcome=_(_OUTCOMES[call.outcome]),
    )
    return f"{text} ({_(_RULINGS[call.ruling])})" if call.ruling else text


def _details(call: Call, game: Game | None) -> list[str]:
    details = []
    if call.reading and call.reading.lifts:
        faults = {fault.pad: f" ({_(_FAULTS[fault.kind])})" for fault in call.reading.faults}
        lifts = [f"{pad} {ms:+} ms{faults.get(pad, '')}" for pad, ms in call.reading.lifts.items()]
        details.append(_labelled(_("Lifts"), ", ".join(lifts)))
    if call.spoken_late:
        details.append(_("The number was said too late, at {ms} ms.").format(ms=call.onset_ms))
    if game and call.outcome is Outcome.HIT and call.number is not None:
        won = tuple(card for _source, card in game.winnings(call.number))
        details.append(_labelled(_("Cards won"), _cards(won)))
    return details


def _standing(game: Game, names: dict[int, str]) -> list[str]:
    rows = [
        [names[seat], ngettext("{count} card", "{count} cards", size).format(count=size)]
        for seat, size in zip(game.seats, game.sizes, strict=True)
    ]
    lines = [
        f"{row}  {_cards(pile)}".rstrip()
        for row, pile in zip(_aligned(rows), game.piles, strict=True)
    ]
    if game.over:
        label = ngettext("Winner", "Winners", len(game.winners))
        return [*lines, "", _labelled(label, ", ".join(names[seat] for seat in game.winners))]
    unfinished = _("The game is not over: {name} is to call on {card}. Draw pile: {count}.")
    card, name = _cards(game.in_play[:1]), names[game.announcer]
    return [*lines, "", unfinished.format(name=name, card=card, count=len(game.draw_pile))]


def statistics_report(statistics: Statistics) -> str:
    rows = [[_("Seat"), _("Bot"), _("Games won"), _("95% interval"), _("Cards"), _("Hit rate")]]
    for seat in statistics.seats:
        low, high = seat.win_rate_95
        rates = (f"{seat.win_rate:.1%}", f"{low:.1%} – {high:.1%}")
        rows.append([str(seat.seat), seat.bot, *rates, f"{seat.cards:.1f}", f"{seat.hit_rate:.1%}"])
    facts = {
        _("Games played"): statistics.games,
        _("Seed"): statistics.seed,
        _("Calls per game"): f"{statistics.calls_per_game:.1f}",
        _("Hit rate"): f"{statistics.hit_rate:.1%}",
        _("Shared wins"): statistics.ties,
        _("Won by the first to call"): f"{statistics.first_caller_win_rate:.1%}",
        _("A fair share of the wins"): f"{1 / statistics.players:.1%}",
    }
    lines = [_labelled(label, str(fact)) for label, fact in facts.items()]
    return "\n".join([*(row.rstrip() for row in _aligned(rows)), "", *lines])


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)) for row in rows]


def _cards(cards: Cards) -> str:
    return ", ".join(_(card.kind.about.written).format(back=card.label) for card in cards)


def _labelled(label: str, text: str) -> str:
    return _("{label}: {text}").format(label=label, text=text)
