"""A stored game as a script, written from its records alone."""

from doigt.files.script_export import script_text
from doigt.language import Language, catalogue
from doigt.store import convert, schema
from doigt.store.database import StoredGame


def exported(game: StoredGame, language: Language) -> str:
    """The script. If today's rules would play it otherwise, comments say what happened."""
    _ = catalogue(language).gettext

    def then(record: schema.Record) -> str:
        outcome = f'outcome = "{record.outcome}", ' if isinstance(record, schema.Called) else ""
        return "" if game.match else f"# {outcome}cards = {list(record.cards)}\n"

    entries = ((convert.entry_of(record), then(record)) for record in game.entries)
    script = script_text(convert.setup_of(game.deal), game.deal.deck, entries)
    if game.match:
        return script
    note = _("Played under other rules than today's. The comments give what happened then.")
    return f"# {note}\n# winners = {list(game.standing.winners)}\n{script}"
