"""The English messages of the checks' data files, which Babel cannot extract."""

import re

from doigt.checks.guide import IF_NOTHING, KIT_TITLES, STEPS
from doigt.checks.problems import PROBLEMS


def messages_in_data():
    """Each with the name of its file."""
    steps = [(step.title, *step.text, step.expect) for step in STEPS.values()]
    problems = [(p.detail, p.remedy, p.ready_card_remedy) for p in PROBLEMS.values()]
    return {
        message: file
        for file, entries in (
            ("guide.toml", [*steps, IF_NOTHING.values(), KIT_TITLES.values()]),
            ("problems.toml", problems),
        )
        for entry in entries
        for message in entry
        if not re.fullmatch(r"(\{\w+\})?", message)
    }
