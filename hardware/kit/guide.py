"""Writes the set-up page's steps as Markdown: one page for each build, in each language."""

from doigt.checks.guide import steps_of
from doigt.language import catalogue

from .words import translator

PICTURES = "../firmware/doigt/web/static/setup/pictures"  # from hardware/


def page(build: str, language: str) -> str:
    """For hardware/generated/steps. The steps have the numbers that the set-up page shows."""
    _, kit_words = catalogue(language).gettext, translator(language)
    blocks = [f"# {kit_words('Build a table')} ({build})"]
    for number, step in enumerate(steps_of(build), 1):
        blocks += [
            f"## {number}. {_(step.title)}",
            f"![{_(step.title)}](../../{PICTURES}/{step.picture}.svg)",
            *map(_, step.paragraphs),
            f"**{kit_words('Check: {what}').format(what=_(step.expect))}**",
        ]
    return "\n\n".join(blocks) + "\n"
