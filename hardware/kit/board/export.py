"""Has KiCad turn the project into what a board maker needs."""

import io
import re
import subprocess
import zipfile
from pathlib import Path

from .. import KitError

LAYERS = "F.Cu,B.Cu,F.Mask,B.Mask,F.SilkS,B.SilkS,F.Paste,Edge.Cuts"
RENDER_PIXELS = 1600
STAMP = re.compile(
    rb"^.*(CreationDate|GenerationSoftware|Created by KiCad|DRILL file).*\n", re.MULTILINE
)


def kicad(*arguments: str | Path) -> None:
    done = subprocess.run(["kicad-cli", *arguments], capture_output=True, text=True, check=False)
    if done.returncode:
        command = " ".join(map(str, arguments[:3]))
        raise KitError(
            f"kicad-cli {command} failed (KiCad 9 is needed):\n{done.stdout}{done.stderr}"
        )


def gerbers(board: Path, folder: Path) -> bytes:
    """Writes Gerbers and drill files to the folder, and returns them zipped, with no dates."""
    kicad("pcb", "export", "gerbers", "--no-x2", "--no-netlist", "-l", LAYERS, "-o", folder, board)
    kicad("pcb", "export", "drill", "--excellon-separate-th", "-o", f"{folder}/", board)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for path in sorted(folder.glob(f"{board.stem}-*")):
            if path.suffix != ".gbrjob":
                content = STAMP.sub(b"", path.read_bytes())
                zipped.writestr(zipfile.ZipInfo(path.name), content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def views(board: Path, folder: Path) -> None:
    for face in ("top", "bottom"):
        size = "--width", str(RENDER_PIXELS), "--height", str(RENDER_PIXELS)
        kicad("pcb", "render", "--side", face, *size, "-o", folder / f"render-{face}.png", board)
    kicad("sch", "export", "pdf", "-o", folder / "schematic.pdf", board.with_suffix(".kicad_sch"))
