"""The checks that need KiCad and gerbv. hardware/check runs them; the usual test run does not."""

import json
import shutil
import subprocess
import zipfile
from dataclasses import replace

import pytest
from PIL import Image

from doigt.board.wiring import Wiring
from hardware.kit import description, outputs
from hardware.kit.__main__ import main
from hardware.kit.board import export, project
from hardware.kit.board.copper import BACK, Copper, Track

from .gerbers import CENTRE, Board

PIN_OF_GPIO = {2: 3, 3: 5, 17: 11, 27: 13}


def violations(folder):
    """Everything that ERC and DRC report, warnings too."""
    found = []
    for command, file, extra in (
        (["sch", "erc"], "doigt.kicad_sch", []),
        (["pcb", "drc"], "doigt.kicad_pcb", ["--schematic-parity"]),
    ):
        report = folder / "report.json"
        export.kicad(
            *command, *extra, "--severity-all", "--format=json", "-o", report, folder / file
        )
        result = json.loads(report.read_text())
        for part in result.get("sheets", [result]):
            for kind in ("violations", "unconnected_items", "schematic_parity"):
                found += [violation["type"] for violation in part.get(kind, [])]
    return found


def unzipped(folder):
    zipfile.ZipFile(outputs.FOLDER / "board/gerbers.zip").extractall(folder)
    return folder


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    return Board(unzipped(tmp_path_factory.mktemp("gerbers")))


def made(layout, folder):
    outputs.write(project.files(layout), folder)
    export.gerbers(folder / "doigt.kicad_pcb", folder)
    return folder


def test_kicad_finds_nothing_wrong(tmp_path):
    shutil.copytree(outputs.FOLDER / outputs.PROJECT, tmp_path, dirs_exist_ok=True)
    assert violations(tmp_path) == []


def test_each_pad_reaches_its_own_electrode_and_nothing_else(board):
    assert len(board.pads) == 16
    assert board.faults() == []


def test_the_touch_chips_reach_the_firmwares_pins(board):
    header, wiring = board.header(), Wiring()
    for address, irq in zip(wiring.addresses, wiring.irq_pins, strict=True):
        expected = {"Vin": [1, 17], "SDA": [3], "SCL": [5], "IRQ": [PIN_OF_GPIO[irq]]}
        expected["GND"] = [6, 9, 14, 20, 25, 30, 34, 39]
        for name, pins in expected.items():
            net = board.net(board.chips[address][name])
            assert [pin for pin in range(1, 41) if board.net(header[pin]) == net] == pins


def test_a_missing_track_and_two_shorts_are_each_found(board, tmp_path):
    """On one board, since KiCad and gerbv take seconds over each."""
    layout = project.lay_out(description.load())
    lost = next(track for track in layout.copper.tracks if track.net == "PAD_3L")
    left, right = (dict(reversed(layout.copper.vias))[net] for net in ("PAD_7L", "PAD_7R"))
    tracks = [track for track in layout.copper.tracks if track != lost]
    tracks.append(Track("PAD_7L", BACK, left, right, 0.18))
    made(replace(layout, copper=Copper(tracks, layout.copper.vias)), tmp_path)
    short_to_ground(next(tmp_path.glob("*.gtl")), board.pads["1L"])

    faults = Board(tmp_path).faults()
    assert [fault[:2] for fault in faults] == ["1L", "3L", "7L", "7R"]
    assert faults[1] == "3L should reach 0x5A/4 alone, and reaches nothing"
    assert "unconnected_items" in violations(tmp_path)


def short_to_ground(gerber, pad):
    """Draws a track in the Gerber itself, where KiCad's checks cannot see it."""
    x, y = ((a + b) * 1e6 for a, b in zip(pad, (CENTRE.real, CENTRE.imag), strict=True))
    track = f"%ADD999C,0.3*%\nD999*\nG01*\nX{x:.0f}Y{y:.0f}D02*\nX{x - 11e6:.0f}Y{y:.0f}D01*\nM02*"
    gerber.write_text(gerber.read_text().replace("M02*", track))


def test_swapped_electrodes_are_found_although_kicad_is_content(tmp_path):
    kit = description.load()
    kit.pads["2L"], kit.pads["2R"] = kit.pads["2R"], kit.pads["2L"]
    board = Board(made(project.lay_out(kit), tmp_path))
    assert violations(tmp_path) == []
    assert [fault[:2] for fault in board.faults()] == ["2L", "2R"]


def test_one_command_exports_the_board(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "RENDER_PIXELS", 200)  # ray tracing at full size takes 20 s
    assert main(["export", str(tmp_path)]) == 0
    committed = outputs.FOLDER / "board/gerbers.zip"
    assert (tmp_path / "gerbers.zip").read_bytes() == committed.read_bytes()
    assert (tmp_path / "schematic.pdf").read_bytes().startswith(b"%PDF")
    assert Image.open(tmp_path / "render-top.png").convert("L").entropy() > 1


def test_the_wireviz_command_reads_the_sources(tmp_path):
    sources = sorted(outputs.FOLDER.glob("wiring/*.yml"))
    subprocess.run(["wireviz", "-f", "s", "-o", tmp_path, *sources], check=True)
    drawn = sorted(path.stem for path in tmp_path.glob("*.svg"))
    assert drawn == ["base", "buttons", "eight", "full", "minimal"]
