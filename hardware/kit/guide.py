"""Writes the set-up page's steps into the printed guides, between their marks."""

import re

from doigt.checks.guide import Step, steps_of
from doigt.language import catalogue

from .description import SOURCE

PICTURES = "../firmware/doigt/web/static/setup/pictures"  # from hardware/
PAGES = {"build.md": "en", "construire.md": "fr"}

_CHECK = {"en": "Check:", "fr": "Vérifiez :"}
_MARKED = re.compile(r"(<!-- steps: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def pages() -> dict[str, str]:
    return {
        name: _filled((SOURCE.parent / name).read_text(encoding="utf-8"), language)
        for name, language in PAGES.items()
    }


def pictures(build: str, to_hardware: str) -> str:
    return "\n\n".join(_picture(step, step.title, to_hardware) for step in steps_of(build))


def _filled(page: str, language: str) -> str:
    """The first build has every step. The others have those that no earlier one has."""
    _ = catalogue(language).gettext
    anchors: dict[Step, str] = {}

    def section(step: Step, level: str, title: str) -> str:
        anchors[step] = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
        check = f"**{_CHECK[language]}** {_(step.expect)}"
        return "\n\n".join(
            [f"{level} {title}", _picture(step, _(step.title)), *map(_, step.text), check]
        )

    def fill(marked: re.Match[str]) -> str:
        steps = steps_of(marked[2])
        if anchors:
            sections = [section(s, "####", _(s.title)) for s in steps if s not in anchors]
            # Numbered as on the set-up page, whatever number a shared step has in the first build.
            links = (f"{n}. [{_(s.title)}](#{anchors[s]})" for n, s in enumerate(steps, 1))
            sections.insert(0, "\n".join(links))
        else:
            sections = [section(s, "##", f"{n}. {_(s.title)}") for n, s in enumerate(steps, 1)]
        return "\n".join([marked[1], *(f"{text}\n" for text in sections), marked[3]])

    return _MARKED.sub(fill, page)


def _picture(step: Step, title: str, to_hardware: str = "") -> str:
    return f"![{title}]({to_hardware}{PICTURES}/{step.picture}.svg)"
