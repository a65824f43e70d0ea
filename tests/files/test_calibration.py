import pytest

from doigt.board.wiring import Electrode
from doigt.errors import BadInput, DeviceError
from doigt.files.calibration import Calibration, load_calibration, save_calibration
from doigt.files.settings import calibration_path, settings_path
from doigt.files.settings_loader import load_settings

# Two seats, wired from the far end of the chip.
PADS = {pad: Electrode(0x5A, 11 - n) for n, pad in enumerate(["1L", "1R", "2L", "2R"])}
LEARNT = Calibration(PADS)


def wiring_with(home, settings):
    save_calibration(home, LEARNT)
    settings_path(home).write_text(settings)
    return load_settings(home).wiring


def test_what_is_saved_is_loaded(home):
    assert load_calibration(home) is None
    save_calibration(home, LEARNT)
    assert load_calibration(home) == LEARNT


def test_it_replaces_the_usual_map_of_the_chips_that_it_knows(home):
    wiring = wiring_with(home, "")
    assert list(wiring.pads) == [*PADS, "7L", "7R", "8L", "8R"]
    assert wiring.pads["1L"] == PADS["1L"]


def test_a_map_in_the_settings_wins(home):
    wiring = wiring_with(home, "[wiring]\nseats = 2\n[pads]\n2L = 11")
    assert [electrode.number for electrode in wiring.pads.values()] == [0, 1, 11, 3]


def test_thresholds_in_a_stored_file_are_ignored(home):
    home.mkdir()
    calibration_path(home).write_text(
        "[pads]\n1L = {chip = 90, electrode = 7, touch = 9, release = 5}"
    )
    assert load_calibration(home) == Calibration({"1L": Electrode(0x5A, 7)})


def test_buttons_learnt_on_a_later_seats_pins_leave_every_pin_watched(home):
    save_calibration(home, Calibration({}, {"1L": 27, "1R": 17}))
    settings_path(home).write_text('kit = "buttons"\n[wiring]\nseats = 2')
    assert load_settings(home).wiring.button_pins == {"1L": 27, "1R": 17, "2L": 4, "2R": 22}


def test_it_says_nothing_of_a_chip_at_another_address(home):
    wiring = wiring_with(home, "[wiring]\naddresses = [0x5C]")
    assert wiring.pads["1L"] == Electrode(0x5C, 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Add pads"),
        ("version = 2\nnew = 1", "newer doigt"),
        ("[pads]\n1L = {chip = 0x5A, electrode = 12}", "0 to 11"),
        ("[pads]\n1L = {chip = 90, electrode = 1}\n1R = {chip = 90, electrode = 1}", "to 1L"),
    ],
)
def test_a_bad_one_is_refused_then_set_aside_by_the_next(home, text, cause):
    home.mkdir()
    calibration_path(home).write_text(text)
    with pytest.raises(BadInput, match=f"{cause}.*doigt calibrate"):
        load_settings(home)
    assert load_settings(home, calibrated=False).wiring.pads["1L"] == Electrode(0x5A, 0)
    save_calibration(home, LEARNT)
    assert (home / "calibration-unread-1.toml").read_text() == text
    assert load_calibration(home) == LEARNT


def test_one_that_could_not_be_loaded_is_not_saved(home):
    save_calibration(home, LEARNT)
    with pytest.raises(BadInput):
        save_calibration(home, Calibration({"1L": Electrode(0x5A, 12)}))
    assert load_calibration(home) == LEARNT


def test_a_disk_that_refuses_is_named(home):
    home.write_text("a file in the way")
    with pytest.raises(DeviceError, match="cannot be written"):
        save_calibration(home, LEARNT)
