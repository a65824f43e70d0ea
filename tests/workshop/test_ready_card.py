"""From `doigt workshop` to a table, on a folder that stands in for a Pi.

Nothing is downloaded here: real_card_checks.py does that.
"""

import os
import shutil
import sys

import pypdfium2
import pytest

from doigt.cli import main
from doigt.errors import DeviceError
from doigt.files.settings_edit import set_options
from doigt.files.settings_loader import load_settings
from doigt.workshop import pack
from doigt.workshop.card_file import read_card
from doigt.workshop.mistakes import card_mistakes
from tests.cli.playing import playing
from tests.hardware.stand_in_pi import CONFIG, Pi, linux_only

pytestmark = linux_only

PYTHON = sys.executable
PROFILE = "etc/NetworkManager/system-connections/doigt.nmconnection"


@pytest.fixture
def pi(tmp_path):
    pi = Pi(tmp_path)
    pi.write("etc/os-release", "VERSION_CODENAME=trixie\n")
    return pi


@pytest.fixture
def workshop(tmp_path, monkeypatch, capsys):
    def pack_without_downloads(folder, system, voice):
        if run.offline:
            raise DeviceError("No network.")
        (folder / "wheels").mkdir(parents=True)
        if voice:
            (folder / "model").mkdir()
            (folder / "model/model.safetensors").write_text("model")
        pack.seal(folder, system, voice)

    def run(*flags, code=0):
        monkeypatch.setattr(pack, "pack", pack_without_downloads)
        monkeypatch.setattr(sys, "argv", ["doigt", "workshop", str(run.folder), *flags])
        with pytest.raises(SystemExit) as stop:
            main()
        said = "".join(capsys.readouterr())
        assert stop.value.code == code, said
        return said

    run.folder, run.offline = tmp_path / "my cards", False
    return run


def copy_and_first_boot(pi, table):
    bootfs = pi.root / "boot/firmware"
    shutil.copytree(table, bootfs, dirs_exist_ok=True)
    [program] = [word for word in pi.read("boot/firmware/cmdline.txt").split() if ".run=" in word]
    pi.run(script=pi.root / program.partition("=/")[2])
    return bootfs


def boot(pi, service="--card", code=0, **environment):
    """Gives what this boot added to the log."""
    log = pi.root / "boot/firmware/doigt-log.txt"
    before = log.read_bytes() if log.exists() else b""
    python = {"REAL_PYTHON": PYTHON, "PYTHONPATH": os.environ.get("PYTHONPATH", "")}
    installer = pi.root / "boot/firmware/doigt/install.sh"
    pi.run(service, script=installer, code=code, **python, **environment)
    return log.read_bytes().removeprefix(before).decode("utf-8-sig")


@pytest.mark.slow
def test_a_card_installs_itself_once_and_then_follows_its_file(pi, workshop):
    workshop("--tables", "2", "--country", "gb", "--voice")
    card = read_card(workshop.folder / "table-02").card
    bootfs = copy_and_first_boot(pi, workshop.folder / "table-02")
    assert "mask userconfig.service" in pi.calls
    assert pi.read("boot/firmware/cmdline.txt").split()[-2:] == ["rootwait", "resize"]

    assert "READY" in boot(pi)
    assert pi.calls.endswith("reboot\n")
    assert "\nssid=doigt 2\n" in pi.read(PROFILE)
    assert f"\npsk={card.password}\n" in pi.read(PROFILE)
    assert "regdom=GB" in pi.read("boot/firmware/cmdline.txt")
    assert "i2c-gpio" not in pi.read(CONFIG)  # so that the phone can choose buttons
    assert pi.read("etc/doigt/environment").endswith("DOIGT_BUSES=\nDOIGT_READY_CARD=1\n")
    assert pi.read("var/lib/doigt/model/model.safetensors") == "model"
    assert pi.read("var/lib/doigt/table-code") == f"{card.code}\n"
    assert (boot(pi), pi.calls) == ("", "")

    (bootfs / "doigt.txt.txt").write_text("langue = fr\nkit = full\npays = Frnace\nnom = $(id)")
    log, home = boot(pi), pi.root / "var/lib/doigt"
    assert "doigt.txt.txt, ligne 3" in log
    assert "diffère de l’étiquette" in log
    assert "PRÊT" in log
    assert "pip" not in pi.calls
    assert "\nssid=$(id)\n" in pi.read(PROFILE)
    assert "regdom=GB" in pi.read("boot/firmware/cmdline.txt")
    assert "max98357a" in pi.read(CONFIG)
    assert "i2c-gpio" in pi.read(CONFIG)
    assert "DOIGT_BUSES=screen,amplifier\n" in pi.read("etc/doigt/environment")
    assert (load_settings(home).language, load_settings(home).kit) == ("fr", "full")
    [mistake] = card_mistakes(home)
    assert "Frnace" in mistake

    (bootfs / "doigt.txt.txt").unlink()
    boot(pi)
    assert card_mistakes(home) == []

    set_options(home, {"kit": "buttons", "language": "fr"})  # as from the phone
    (bootfs / "doigt.txt").write_text("password = another one")
    boot(pi)
    assert "\npsk=another one\n" in pi.read(PROFILE)
    assert (load_settings(home).language, load_settings(home).kit) == ("fr", "buttons")

    (bootfs / "doigt-log.txt").unlink()
    boot(pi, code=1, FAIL_ON="pip.* install")
    assert "Install doigt in" in boot(pi)
    pi.run("--uninstall")
    assert [name for name in pi.files() if "doigt" in name and name.startswith("etc")] == []


@pytest.mark.slow
def test_a_card_that_is_stopped_says_why_and_tries_again(pi, workshop):
    workshop("--country", "FR")
    bootfs = copy_and_first_boot(pi, workshop.folder / "table-01")
    next(bootfs.glob("doigt/wheels/doigt-*.whl")).write_text("cut short")
    assert "incomplete or damaged" in boot(pi, code=1)
    copy_and_first_boot(pi, workshop.folder / "table-01")
    for step in ("apt-get.* install", "pip.* install", "usermod", "enable doigt.service"):
        assert "STOPPED" in boot(pi, code=1, FAIL_ON=step)
        assert "reboot" not in pi.calls
    shutil.rmtree(pi.root / "sys/class/net/wlan0")
    log = boot(pi, UNFINISHED="espeak-ng is half installed")
    assert "--fix-broken" in pi.calls
    assert "No Wi-Fi" in log
    assert "READY" in log


@pytest.mark.slow
def test_the_label_and_the_hotspot_agree_and_the_log_says_whether_it_came_up(pi, workshop):
    workshop("--country", "FR", "--name", "L’équipe  –")
    copy_and_first_boot(pi, workshop.folder / "table-01")
    boot(pi)
    label = pypdfium2.PdfDocument(workshop.folder / "labels.pdf")[0].get_textpage()
    assert label.get_text_range().startswith("L'équipe - 1")
    assert "\nssid=L'équipe - 1\n" in pi.read(PROFILE)
    assert "enable doigt-card-hotspot.service" in pi.calls

    assert "WI-FI ON. The network L'équipe - 1" in boot(pi, "--card-hotspot")
    assert boot(pi, "--card-hotspot") == ""
    log = boot(pi, "--card-hotspot", HOTSPOT_STATE="activating", JOURNAL="supplicant-timeout")
    assert "supplicant-timeout" in log
    assert "NO WI-FI" in log.splitlines()[-1]
    assert "WI-FI ON" in boot(pi, "--card-hotspot")


@pytest.mark.slow
def test_preparing_again_keeps_what_the_labels_say(workshop):
    def cards():
        return [read_card(table).card for table in sorted(workshop.folder.glob("table-*"))]

    workshop("--tables", "2", "--country", "FR", "--name", "Équipe", "--lang", "fr")
    workshop("--system", "bookworm")
    first, second = cards()
    assert (first.name, second.name, second.language) == ("Équipe 1", "Équipe 2", "fr")
    assert first.password != second.password
    assert first.code != second.code
    workshop("--tables", "3")
    assert cards()[:2] == [first, second]
    assert (cards()[2].name, cards()[2].country, cards()[2].language) == ("Équipe 3", "FR", "fr")
    assert (workshop.folder / "labels.pdf").read_bytes().startswith(b"%PDF")

    assert "firstboot" in (workshop.folder / "table-03/cmdline.txt").read_text()

    workshop.offline = True
    assert "No network" in workshop("--kit", "full", code=1)
    assert cards()[0] == first
    (workshop.folder / "table-02/doigt.txt").write_text("kit = none")
    assert "table-02/doigt.txt, line 1" in workshop("--tables", "3", code=2)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ([], "--country FR"),
        (["--country", "XX"], "two letters"),
        (["--country", "FR", "--tables", "0"], "1 to 99"),
        (["--country", "FR", "--kit", "bse"], '"base"?'),
        (["--country", "FR", "--name", "a" * 31], "--name"),
        (["--country", "FR", "--name", "Стол"], "cannot be printed"),
        (["--country", "FR", "--system", "buster"], "trixie, bookworm"),
    ],
)
def test_a_wrong_flag_is_refused_before_any_download(workshop, flags, said):
    assert said in workshop(*flags, code=2)
    assert not workshop.folder.exists()


def test_a_folder_of_other_things_is_left_alone(workshop):
    workshop.folder.mkdir()
    (workshop.folder / "holidays.jpg").touch()
    assert "something else" in workshop("--country", "FR", code=2)


@pytest.mark.slow
def test_the_table_comes_up_and_names_its_cards_mistake(home):
    home.mkdir()
    (home / "card-mistakes.txt").write_text('doigt.txt, line 8: kit: found "{bsae}".\n')
    with playing() as play:
        assert "{bsae}" in str(play.next("notice"))
