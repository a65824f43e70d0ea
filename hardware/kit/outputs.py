"""Every generated file, by its path from hardware/generated."""

import shutil
import tempfile
from itertools import product
from pathlib import Path

from . import KitError, formats, guide, parts, wiring
from .board import export, project
from .board.circuit import BUILD, EDGE
from .board.copper import COVER
from .description import SOURCE, Kit
from .drawing import CUT, Shape
from .sheets import booklet, cardboard, cards, pictures, plates, tiles
from .sheets.words import WORDS

FOLDER = SOURCE.parent / "generated"
PROJECT = "board/kicad"
PICTURES = f"../{guide.PICTURES}"  # they ship in the package, for the set-up page

Files = dict[str, bytes]


def _for_laser(name: str, shapes: list[Shape], size: float) -> Files:
    return {
        f"{name}.svg": formats.svg(shapes, size + 4, size + 4),
        f"{name}.dxf": formats.dxf(shapes),
    }


def _wired_builds(kit: Kit) -> list[str]:
    return [build for build in kit.builds if build != BUILD]


def from_python(kit: Kit, layout: project.Layout) -> Files:
    """All that needs no outside program."""
    files = {name: parts.page(kit, language).encode() for language, name in parts.PAGES.items()}
    tops = [
        (f"{t.seats}-seats", t, cardboard.template(kit, t), cardboard.template(kit, t, CUT))
        for t in kit.cardboard.tables
    ]
    buttons = cardboard.button_template(kit, kit.table_of("buttons"))
    tops.append(("buttons", kit.table_of("buttons"), buttons, buttons))
    for top, table, on_paper, for_laser in tops:
        name = f"cardboard/{top}"
        files |= _for_laser(name, for_laser, table.diameter)
        files |= {f"{name}-{p}.pdf": tiles.tiled(on_paper, table, p) for p in formats.PAPERS}
    for language in WORDS:
        files |= {f"cards/{language}-{p}.pdf": cards.deck(language, p) for p in formats.PAPERS}
    for build in _wired_builds(kit):
        files[f"wiring/{build}.md"] = wiring.pin_table(kit, build).encode()
        files[f"wiring/{build}.yml"] = wiring.source(kit, build)
    for build, language in product(kit.builds, WORDS):
        files[f"steps/{build}-{language}.md"] = guide.page(build, language).encode()
    files |= {f"{PROJECT}/{name}": content for name, content in project.files(layout).items()}
    files |= _for_laser("board/plate-base", plates.base(), 2 * EDGE)
    files |= _for_laser("board/plate-overlay", plates.overlay(layout.components), 2 * EDGE)
    files |= _for_laser("board/plate-cover", plates.cover(), 2 * COVER)
    drawn = pictures.draw(kit, layout)
    for language, paper in product(WORDS, formats.PAPERS):
        files[f"guide/{language}-{paper}.pdf"] = booklet.booklet(kit, drawn, language, paper)
    return files | {f"{PICTURES}/{name}.svg": picture.svg() for name, picture in drawn.items()}


def everything(kit: Kit) -> Files:
    for program in ("kicad-cli", "dot"):
        if not shutil.which(program):
            raise KitError(
                f"{program} is missing. Install KiCad 9 and Graphviz: hardware/get-tools"
            )
    files = from_python(kit, project.lay_out(kit))
    files |= {f"wiring/{build}.svg": wiring.diagram(kit, build) for build in _wired_builds(kit)}
    with tempfile.TemporaryDirectory() as scratch:
        write({n: files[n] for n in files if n.startswith(PROJECT)}, Path(scratch))
        board = Path(scratch, PROJECT, "doigt.kicad_pcb")
        files["board/gerbers.zip"] = export.gerbers(board, Path(scratch, "gerbers"))
    return files


def write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def outdated(files: Files, folder: Path = FOLDER) -> list[str]:
    paths = {name: folder / name for name in files}
    return [n for n, path in paths.items() if not path.is_file() or path.read_bytes() != files[n]]


def strays(files: Files, folder: Path = FOLDER) -> list[str]:
    """Files that nothing generates, apart from those KiCad leaves when it opens the project."""
    names = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    names += [f"{PICTURES}/{path.name}" for path in (folder / PICTURES).glob("*")]
    kicad_own = (".kicad_prl", "fp-info-cache", ".lck", "-backups/")
    return sorted(n for n in names if n not in files and not any(own in n for own in kicad_own))
