import subprocess
from configparser import ConfigParser
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def setup_cfg():
    config = ConfigParser()
    config.read(ROOT / "setup.cfg")
    return config


def test_every_package_is_listed():
    sources = [path for top in ("firmware", "sim") for path in (ROOT / top).rglob("*.py")]
    found = {".".join(path.relative_to(ROOT).parts[1:-1]) for path in sources}
    assert found == set(setup_cfg()["options"]["packages"].split())


def test_every_data_file_is_shipped():
    config = setup_cfg()
    tops = {"doigt": ROOT / "firmware", "doigt_sim": ROOT / "sim"}
    shipped = set()
    for package, patterns in config["options.package_data"].items():
        folder = tops[package.split(".")[0]].joinpath(*package.split("."))
        shipped.update(
            path for pattern in patterns.split(",") for path in folder.glob(pattern.strip())
        )
    files = {
        path for name, top in tops.items() for path in (top / name).rglob("*") if path.is_file()
    }
    assert {path for path in files if path.suffix not in (".py", ".pyc")} - shipped == set()


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a checkout")
def test_git_for_windows_checks_every_file_out_unchanged(tmp_path):
    for autocrlf in ("true", "false"):
        command = ["git", "-c", f"core.autocrlf={autocrlf}", "checkout-index", "--all"]
        subprocess.run([*command, f"--prefix={tmp_path / autocrlf}/"], cwd=ROOT, check=True)
    windows, linux = (
        {path.relative_to(top): path.read_bytes() for path in top.rglob("*") if path.is_file()}
        for top in (tmp_path / "true", tmp_path / "false")
    )
    assert b"\r" not in windows[Path("run")]
    assert [name for name in linux if windows[name] != linux[name]] == []
