"""The `version` key of the settings and of the calibration."""

from doigt.files.toml_reader import Node
from doigt.language import _

_HIGHEST = 1_000_000


def check_version(document: Node, known: int) -> None:
    """Comes before any other check: a later format's keys are not spelling mistakes."""
    version = document.entries().get("version")
    if version and version.integer(1, _HIGHEST) > known:
        raise version.error(_("this file is for a newer doigt. Update doigt to use it."))
