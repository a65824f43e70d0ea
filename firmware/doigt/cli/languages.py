"""`doigt languages`: lists and checks the languages, and starts a new one."""

import os
from itertools import chain, count
from typing import Annotated

from typer import Option

from doigt.errors import BadInput
from doigt.files.atomic import write_atomically
from doigt.files.refusals import writing
from doigt.language import _, catalogue, languages, problems
from doigt.language.registry import CODE, SOURCE_LANGUAGE, LanguageInfo, code_of, languages_folder
from doigt.language.template import all_messages, template


def list_languages(
    add: Annotated[
        str | None,
        Option(metavar="CODE", help=_("Write the messages that this language has yet to list.")),
    ] = None,
) -> None:
    if add is not None:
        _add(code_of(add))
        return
    messages = all_messages().keys()
    for code, language in languages().items():
        done = messages if code == SOURCE_LANGUAGE else messages & catalogue(code).texts.keys()
        line = _("{code}: {name}, {done} of {total} messages")
        print(line.format(code=code, name=language.name, done=len(done), total=len(messages)))
    if wrong := [problem for code in languages() for problem in problems(code)]:
        raise BadInput("\n".join(wrong))


def _add(code: str) -> None:
    if not CODE.fullmatch(code):
        message = _("--add: “{value}” is not a language's code. Expected one such as de or pt-BR.")
        raise BadInput(message.format(value=code))
    language = languages().get(code, LanguageInfo(code))
    if not (blank := template(language)):
        print(_("Every message is already listed."))
        return
    folder = language.folder or languages_folder() / code
    names = chain(["messages.po"], (f"messages-{number}.po" for number in count(2)))
    path = next(folder / name for name in names if not os.path.lexists(folder / name))
    with writing(path):
        write_atomically(path, str(blank).encode())
    print(_("The messages to translate are in {path}.").format(path=path))
