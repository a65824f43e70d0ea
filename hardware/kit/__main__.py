"""python -m hardware.kit: see --help."""

import argparse
import sys
from pathlib import Path

from . import KitError, description, outputs, parts, rules
from .board import export, project

MOST_TABLES = 1000


def _tables(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MOST_TABLES):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MOST_TABLES}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m hardware.kit",
        description="With no command, writes hardware/generated from hardware/kit.toml.",
    )
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("check", help="fail if hardware/generated is out of date")
    exporting = commands.add_parser("export", help="Gerbers, drill files, renders and schematic")
    exporting.add_argument("folder", type=Path, nargs="?", default=Path("build/board"))
    listing = commands.add_parser("parts", help="print the parts list")
    listing.add_argument("build", nargs="?", default="minimal")
    listing.add_argument("--tables", type=_tables, default=1, metavar="N")
    listing.add_argument("--lang", choices=parts.PAGES, default="en")
    listing.add_argument("--csv", action="store_true", help="for a spreadsheet")
    return parser


def _generate(kit: description.Kit, check: bool) -> int:
    files = outputs.everything(kit)
    changed, strays = outputs.outdated(files), outputs.strays(files)
    for name in strays:
        print(f"Nothing generates {name}: move or delete it.", file=sys.stderr)
    if check and changed:
        print("Out of date:", *changed, sep="\n  ", file=sys.stderr)
        print("Run: python -m hardware.kit", file=sys.stderr)
        return 1
    outputs.write({name: files[name] for name in changed}, outputs.FOLDER)
    print(f"{len(files)} files in hardware/generated, {len(changed)} rewritten.")
    return int(check and bool(strays))


def _export(kit: description.Kit, folder: Path) -> int:
    outputs.write(project.files(project.lay_out(kit)), folder / "kicad")
    board = folder / "kicad/doigt.kicad_pcb"
    (folder / "gerbers.zip").write_bytes(export.gerbers(board, folder / "gerbers"))
    export.views(board, folder)
    print(f"Gerbers, drill files, renders and the schematic are in {folder}.")
    return 0


def _parts(kit: description.Kit, build: str, tables: int, as_csv: bool, language: str) -> int:
    if build not in kit.builds:
        raise KitError(f"There is no build {build!r}. Choose from {', '.join(kit.builds)}.")
    write = parts.as_csv if as_csv else parts.as_markdown
    print(write(kit, build, parts.whole_order(kit, build, tables), language), end="")
    return 0


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        kit = description.load()
        if faults := rules.faults(kit):
            raise KitError("\n  ".join(["Correct hardware/kit.toml:", *faults]))
        if options.command == "parts":
            return _parts(kit, options.build, options.tables, options.csv, options.lang)
        if options.command == "export":
            return _export(kit, options.folder)
        return _generate(kit, check=options.command == "check")
    except (KitError, OSError) as error:
        print(error, file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
