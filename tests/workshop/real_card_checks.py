"""Real card folders, made as a leader makes them: from an installed wheel, with Python alone.

apt and uv then judge the result, with no network to fall back on. The downloads are large, so
this is no part of the usual tests: .ci/install-and-play runs it, in one process.
"""

import os
import re
import shutil
import subprocess
import sys
import venv
from zipfile import ZipFile

import pytest
from packaging.utils import parse_wheel_filename

from doigt.workshop.pack import debian_packages
from doigt.workshop.systems import SYSTEMS
from doigt.workshop.wheels import pip_options
from tests.hardware.stand_in_pi import ROOT, linux_only

pytestmark = linux_only


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    """A folder with doigt's wheel, and an environment in which it is installed."""
    folder = tmp_path_factory.mktemp("laptop")
    source = folder / "source"
    for name in ("firmware", "sim"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, source)
    shutil.rmtree(source)
    venv.create(folder / "venv", with_pip=True)
    [wheel] = folder.glob("*.whl")
    run(folder / "venv/bin/pip", "install", "--no-compile", f"{wheel}[workshop,voice]")
    return folder


@pytest.fixture(scope="module", params=SYSTEMS)
def system(request):
    return SYSTEMS[request.param]


@pytest.fixture(scope="module")
def card(laptop, system):
    """The folder `doigt` of the last of ten tables."""
    path = str(laptop / "venv/bin")
    assert not shutil.which("apt-get", path=path) and not shutil.which("bash", path=path)
    workshop = laptop / f"my {system.name} cards"
    flags = ["--tables", "10", "--country", "FR", "--voice", "--system", system.name]
    environment = os.environ | {"PATH": path, "PYTHONPATH": "", "DOIGT_HOME": str(laptop / "home")}
    run("doigt", "workshop", workshop, *flags, cwd=laptop, env=environment)
    yield workshop / "table-10/doigt"
    shutil.rmtree(workshop)


def test_the_folder_is_whole_and_fits_the_boot_partition(card):
    run("sha256sum", "--check", "SHA256SUMS", cwd=card)
    files = [path for path in card.rglob("*") if path.is_file()]
    assert card / "model/model.safetensors" in files
    assert sum(path.stat().st_size for path in files) < 395e6  # the least room that users report
    assert not [path for path in files if re.search(r'[<>:"|?*\\]', path.name)]  # FAT refuses them


def test_the_card_carries_the_doigt_that_made_it(card, laptop, tmp_path):
    def contents(wheel):
        with ZipFile(wheel) as archive:
            names = set(archive.namelist())
            return {n: archive.read(n) for n in names if not re.search("RECORD|WHEEL|top_level", n)}

    [built], [packed] = laptop.glob("*.whl"), card.glob("wheels/doigt-*.whl")
    assert contents(packed) == contents(built)
    pip = [sys.executable, "-m", "pip", "install", "--isolated", "--no-index", "--no-deps"]
    run(*pip, "--no-compile", "--target", tmp_path, packed)
    command = [sys.executable, tmp_path / "bin/doigt", "--help"]
    assert "workshop" in run(*command, env=os.environ | {"PYTHONPATH": str(tmp_path)})


def test_apt_finds_every_package_for_a_pi_that_has_none(card, tmp_path):
    (tmp_path / "lists/partial").mkdir(parents=True)
    (tmp_path / "status").touch()
    (tmp_path / "debs").symlink_to(card / "debs")
    (tmp_path / "sources.list").write_text(f"deb [trusted=yes] file:{tmp_path}/debs ./\n")
    settings = {
        "Dir::Etc": tmp_path,
        "Dir::Cache": tmp_path,
        "Dir::State": tmp_path,
        "Dir::State::status": tmp_path / "status",
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "APT::Sandbox::User": "root",
    }
    (tmp_path / "config").write_text("".join(f'{k} "{v}";\n' for k, v in settings.items()))
    environment = os.environ | {"APT_CONFIG": str(tmp_path / "config")}
    run("apt-get", "update", env=environment)
    install = ["apt-get", "install", "--yes", "--no-install-recommends", *debian_packages()]
    assert "Inst espeak-ng-data" in run(*install, "--simulate", env=environment)
    run(*install, "--download-only", env=environment)  # which checks each file against its hash


@pytest.mark.parametrize("voice", [False, True])
def test_the_locked_wheels_are_all_that_doigt_needs(card, system, voice, tmp_path):
    locks = [card / f"lock/{system.name}{part}.txt" for part in ("", "-voice")[: 1 + voice]]
    (tmp_path / "wheels").symlink_to(card / "wheels")
    pip = [sys.executable, "-m", "pip", "download", "--isolated", "--no-index", "--require-hashes"]
    pip += ["--find-links=wheels", "--dest=locked", *pip_options(system)]
    run(*pip, *(f"--requirement={lock}" for lock in locks), cwd=tmp_path)
    shutil.copy(next(card.glob("wheels/doigt-*.whl")), tmp_path / "locked")

    uv = [sys.executable, "-m", "uv", "pip", "compile", "-", "--no-config", "--no-cache"]
    uv += ["--offline", "--no-index", "--find-links=locked", f"--python={sys.executable}"]
    uv += [f"--python-version={system.python}", "--python-platform=aarch64-manylinux_2_36"]
    resolved = run(*uv, input="doigt[pi,voice]" if voice else "doigt[pi]", cwd=tmp_path)
    needed = set(re.findall(r"^([\w-]+)==", resolved, re.M))
    locked = {parse_wheel_filename(wheel.name)[0] for wheel in tmp_path.glob("locked/*")}
    assert locked - needed in ({"rpi-lgpio", "lgpio"}, {"rpi-lgpio", "adafruit-lgpio"})
