import configparser
import os
import re

import pytest

from doigt.board.wiring import Wiring
from doigt.checks.system import core_mhz
from doigt.workshop.pack import seal
from doigt.workshop.systems import SYSTEMS
from tests.hardware.stand_in_pi import BOARD, CONFIG, INSTALL, STOCK_CONFIG, Pi, linux_only

pytestmark = linux_only

PROFILE = "etc/NetworkManager/system-connections/doigt.nmconnection"
HOTSPOT = ("--hotspot", "--country", "fr")
CHANGES = re.compile(
    r"^(apt-get|user|group|chown|python3|systemctl.* (stop|restart|\w+able))", re.M
)


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def refused(pi, *words, code=1, **environment):
    before = pi.files()
    said = pi.run(*words, code=code, **environment)
    assert pi.files() == before
    assert not CHANGES.search(pi.calls)
    return said


def network(pi):
    profile = configparser.ConfigParser(interpolation=None)
    profile.read_string(pi.read(PROFILE))
    return profile["wifi"]["ssid"], profile["wifi-security"]["psk"]


def test_a_first_run_sets_up_the_buses_that_the_firmware_uses_and_backs_up(pi):
    assert "sudo reboot" in pi.run()
    wiring, config = Wiring(), pi.read(CONFIG)
    assert config.startswith(STOCK_CONFIG)
    assert "\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in config
    assert f"\ngpio={','.join(map(str, wiring.irq_pins))}=ip,pu\n" in config
    assert f"\ndtoverlay=i2c-gpio,bus={wiring.display_bus}," in config
    assert "max98357a" not in config
    assert pi.read(f"{CONFIG}.before-doigt") == STOCK_CONFIG
    [backup] = pi.root.glob(f"var/backups/doigt/*/{CONFIG}")
    assert backup.read_text() == STOCK_CONFIG
    assert (pi.state / "groups").read_text().split() == ["gpio", "i2c", "spi", "audio"]
    assert "start doigt" not in pi.calls  # there is no bus until the restart
    assert re.search(r"--require-hashes -r \S+/lock/bookworm.txt\n", pi.calls)
    assert "DOIGT_BUSES=screen\n" in pi.read("etc/doigt/environment")
    assert "READY_CARD" not in pi.read("etc/doigt/environment")


@pytest.mark.parametrize(
    ("section", "model", "mhz"),
    [
        ("pi02", "Zero 2 W Rev 1.0", 400),
        ("pi3", "3 Model B Plus Rev 1.3", 400),
        ("pi4", "4 Model B Rev 1.4", 500),
        ("pi4", "Compute Module 4 Rev 1.0", 500),
        ("pi5", "5 Model B Rev 1.0", None),
    ],
)
def test_each_model_gets_the_core_clock_that_the_doctor_asks_for(section, model, mhz):
    block = (INSTALL / "files/buses.txt").read_text()
    floors = dict(re.findall(r"^\[(\w+)\]\ncore_freq_min=(\d+)$", block, re.M))
    assert floors.get(section) == (mhz and str(mhz))
    assert core_mhz(f"Raspberry Pi {model}") == mhz
    assert re.findall(r"^\[.*", block.partition("dtparam")[0], re.M)[-1] == "[all]"


def test_a_second_run_keeps_the_choices_and_changes_nothing(pi):
    pi.run("--amplifier", "--voice", *HOTSPOT)
    assert "lock/bookworm-voice.txt" in pi.calls
    assert "max98357a,no-sdmode" in pi.read(CONFIG)
    assert "Nothing needed changing" in refused(pi, code=0)

    pi.run("--no-amplifier", "--no-hotspot")
    assert "max98357a" not in (pi.read(CONFIG) + pi.read("etc/doigt/environment")).lower()
    assert not (pi.root / PROFILE).exists()


def test_a_dry_run_lists_what_a_real_run_does(pi):
    def steps(said):
        return re.findall(r"^- .*", said, re.M)

    for words in (HOTSPOT, ("--uninstall", "--purge")):
        planned = steps(refused(pi, "--dry-run", *words, code=0))
        assert len(planned) > 10
        assert planned == steps(pi.run(*words))


@pytest.mark.parametrize(
    ("file", "text", "remedy"),
    [
        (f"{BOARD}/model", "Orange Pi 5\0", "pip install"),
        (f"{BOARD}/model", "Raspberry Pi Zero W Rev 1.1\0", "Use a Zero 2 W"),
        (f"{BOARD}/model", "Raspberry Pi 2 Model B\0", "Use a Zero 2 W"),
        ("etc/os-release", "VERSION_CODENAME=bullseye\n", "Imager"),
        ("etc/rpi-issue", None, "Imager"),
        (CONFIG, None, "config.txt is missing"),
        (CONFIG, "# doigt: start\ndtparam=mine\n", "damaged"),
        ("boot/firmware/cmdline.txt", "overlayroot=tmpfs rootwait\n", "read-only"),
    ],
)
def test_the_wrong_system_is_left_alone(pi, file, text, remedy):
    if text is None:
        (pi.root / file).unlink()
    else:
        pi.write(file, text)
    assert remedy in refused(pi)


def test_other_reasons_to_stop_come_before_any_change(pi):
    assert "64-bit" in refused(pi, ARCHITECTURE="armhf")
    assert "sudo" in refused(pi, USER_ID="1000")
    assert "90 MB free" in refused(pi, FREE_MB="90")
    (pi.root / "sys/class/net/wlan0").rmdir()
    assert "no Wi-Fi" in refused(pi, *HOTSPOT)
    (pi.project / "sim").unlink()
    assert "whole copy" in refused(pi)
    fcntl = pytest.importorskip("fcntl")
    other_installer = os.open(pi.root / "var/tmp", os.O_RDONLY)
    fcntl.flock(other_installer, fcntl.LOCK_EX)
    assert "Another installer" in refused(pi)
    os.close(other_installer)


def test_every_supported_board_is_accepted_on_trixie(pi):
    pi.write("etc/os-release", 'VERSION_CODENAME="trixie"\n')
    for model in ("3 Model B Plus Rev 1.3", "4 Model B Rev 1.5", "400 Rev 1.0", "5 Model B"):
        pi.write(f"{BOARD}/model", f"Raspberry Pi {model}\0")
        assert "Dry run" in pi.run("--uninstall", "--dry-run")


@pytest.mark.parametrize(
    "words",
    [
        ["--hotspto"],
        ["--country"],
        ["--hotspot-name", "--dry-run"],
        ["--purge"],
        ["--uninstall", "--hotspot"],
        ["--hotspot"],
        ["--hotspot", "--country=UK"],
        ["--country", "FR"],
        [*HOTSPOT, "--hotspot-name", "é" * 17],
        [*HOTSPOT, "--hotspot-name", "two\nlines"],
    ],
)
def test_bad_options_are_bad_input(pi, words):
    refused(pi, *words, code=2)


def test_an_upgrade_replaces_the_program_only_once_it_works(pi):
    pi.run()
    pi.write("var/lib/doigt/games", "precious")
    pi.write("dev/i2c-1", "")
    old = (pi.root / "opt/doigt/current").resolve()
    (pi.project / "sim").write_text("newer")

    before = pi.files()
    for failure, remedy in (
        ("--require-hashes", "internet"),
        ("-m venv", "run the installer again"),
        ("doigt --help", "does not start"),
    ):
        assert remedy in pi.run(code=1, FAIL_ON=failure)
        assert pi.files() == before
        assert "systemctl" not in pi.calls

    assert "sudo reboot" not in pi.run()
    assert not old.exists()
    assert (pi.root / "opt/doigt/current/bin/doigt").exists()
    assert pi.calls.endswith("restart doigt.service\n")
    assert pi.read("var/lib/doigt/games") == "precious"


def test_the_hearing_model_comes_and_goes_with_the_voice_option(pi):
    pi.run()
    before = pi.files()
    pi.run("--voice", code=1, FAIL_ON="listen --fetch")
    assert pi.files() == before
    pi.run("--voice")
    assert pi.read("var/lib/doigt/model/fetched") == "model\n"
    pi.run("--no-voice")
    assert not (pi.root / "var/lib/doigt/model").is_symlink()

    pi.write("var/lib/doigt/model/mine", "precious")
    pi.run("--voice")
    pi.run("--uninstall")
    assert pi.read("var/lib/doigt/model/mine") == "precious"


def test_uninstalling_keeps_games_unless_purged(pi):
    pi.run("--amplifier", *HOTSPOT)
    pi.write("var/lib/doigt/games", "precious")
    pi.run("--uninstall")
    assert pi.read(CONFIG) == STOCK_CONFIG
    assert [name for name in pi.files() if "doigt" in name and not name.startswith("var/")] == []
    assert pi.read("var/lib/doigt/games") == "precious"
    assert "Nothing needed changing" in refused(pi, "--uninstall", code=0)
    pi.run("--uninstall", "--purge")
    assert not (pi.root / "var/lib/doigt").exists()
    assert "userdel _doigt" in pi.calls


def test_a_config_edited_on_windows_keeps_its_own_lines_and_their_meaning(pi):
    pi.write(CONFIG, "\ufeff# Mine\r\n[pi4]\r\narm_boost=1")
    pi.run()
    assert re.search(r"arm_boost=1\n# doigt: start.*\n\[all\]\n", pi.read(CONFIG))
    slower = "dtparam=i2c_arm_baudrate=100000\r\n"
    pi.write(CONFIG, re.sub(r"\r?\n", "\r\n", pi.read(CONFIG)) + slower)
    pi.run("--amplifier")
    assert pi.read(CONFIG).count("# doigt: start") == 1
    assert pi.read(CONFIG).endswith("# doigt: end\n" + slower)
    pi.run("--uninstall")
    assert pi.read(CONFIG) == "\ufeff# Mine\r\n[pi4]\r\narm_boost=1\r\n[all]\n" + slower


def test_each_table_has_its_own_network_even_on_a_copied_card(pi):
    said = pi.run(*HOTSPOT)
    name, password = network(pi)
    assert re.fullmatch(r"doigt-\w{6}", name)
    assert re.fullmatch(r"\w{4}-\w{4}-\w{4}", password)
    assert name in said
    assert password in said
    assert "regdom=FR" in pi.read("boot/firmware/cmdline.txt")
    for secret in (PROFILE, "etc/doigt/choices"):
        assert (pi.root / secret).stat().st_mode & 0o077 == 0

    pi.write(f"{BOARD}/serial-number", "10000000c0ffee02\0")
    pi.run()
    other_name, other_password = network(pi)
    assert other_name != name
    assert other_password != password

    pi.run("--hotspot-name", "L'équipe $HOME 100%")
    assert network(pi) == ("L'équipe $HOME 100%", other_password)
    pi.run("--new-password")
    assert network(pi)[0] == "L'équipe $HOME 100%"
    assert network(pi)[1] != other_password


def test_a_prepared_folder_installs_alone_and_is_checked_first(pi, tmp_path):
    stick = tmp_path / "NO NAME"
    (stick / "wheels").mkdir(parents=True)
    seal(stick, SYSTEMS["trixie"], voice=False)
    pi.installer = stick / "install.sh"
    assert "prepared for trixie" in refused(pi)
    pi.write("etc/os-release", "VERSION_CODENAME=trixie\n")
    assert "prepared without --voice" in refused(pi, "--voice")
    pi.run()
    fetches = re.findall(r"^(?:apt-get|python .*pip) .*", pi.calls, re.M)
    assert len(fetches) == 4
    assert all("--no-index" in call or "SourceParts=-" in call for call in fetches)

    next(stick.glob("wheels/doigt-*.whl")).write_text("cut short")
    assert "damaged" in refused(pi)


def test_every_message_has_its_french(pi):
    scripts = "".join(p.read_text() for p in [INSTALL / "install.sh", *INSTALL.glob("steps/*.sh")])
    speakers = r'say|fail|bad_input|change|option (?:"[^"]*"|\S+)'
    english = set(re.findall(rf'(?<![\w$])(?:{speakers}) "([^"$]+)"', scripts))
    lines = (INSTALL / "steps/french.tsv").read_text(encoding="utf-8").splitlines()
    french = dict(line.split("\t") for line in lines)
    assert set(french) == english
    for message, translation in french.items():
        assert re.findall(r"%\w", message) == re.findall(r"%\w", translation)
    assert "Option inconnue : --oups" in pi.run("--oups", code=2, LANG="fr_FR.UTF-8")
