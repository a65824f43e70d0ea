import csv
import io

import pytest

from doigt.board.wiring import Electrode, Wiring
from hardware.kit import KitError, description, parts, rules
from hardware.kit.__main__ import main

KIT = description.load()
TEXT = description.SOURCE.read_text(encoding="utf-8")


def signal(build, module, pin):
    return next(net for net, ends in KIT.nets(build).items() if (module, pin) in ends)


def edited(tmp_path, old, new):
    assert old in TEXT
    path = tmp_path / "kit.toml"
    path.write_text(TEXT.replace(old, new, 1), encoding="utf-8")
    return description.load(path)


def test_the_firmware_has_the_kits_pad_map():
    assert Wiring().pads == {pad: Electrode(*electrode) for pad, electrode in KIT.pads.items()}


@pytest.mark.parametrize("build", ["minimal", "eight", "full", "board"])
def test_the_firmware_has_the_kits_piezo_pin(build):
    assert signal(build, "resistor", "in") == f"GPIO{Wiring().piezo_pin}"


@pytest.mark.parametrize("build", [name for name in KIT.builds if name != "buttons"])
def test_the_firmware_has_the_kits_touch_pins(build):
    wiring = Wiring()
    chips = [name for name in KIT.builds[build].modules if "MPR121" in KIT.modules[name].title]
    assert chips
    for chip, address, irq in zip(chips, wiring.addresses, wiring.irq_pins, strict=False):
        assert KIT.modules[chip].address == address
        bus = signal(build, chip, "SDA"), signal(build, chip, "SCL")
        assert (wiring.touch_bus, *bus) == (1, "GPIO2", "GPIO3")
        if "IRQ" in KIT.modules[chip].wires:
            assert signal(build, chip, "IRQ") == f"GPIO{irq}"


def test_the_firmware_has_the_kits_display_and_leds():
    wiring = Wiring()
    assert KIT.modules["display"].address in wiring.display_addresses
    assert wiring.leds_per_seat == len(KIT.led_hands)
    assert KIT.builds["full"].parts["strip"] == 8 * wiring.leds_per_seat
    spi = signal("full", "buffer", "1A"), signal("full", "buffer", "2A")
    assert spi == ("GPIO10", "GPIO11")


def test_no_two_parts_claim_one_pin_and_every_supply_is_enough():
    assert rules.faults(KIT) == []


def test_the_full_build_draws_what_its_parts_add_up_to():
    assert KIT.milliamps("full") == 300 + 16 + 800 + 100 + 20 + 10 + 3 * 5


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('in = "pi.32"', 'in = "pi.12"', "amplifier.BCLK and resistor.in claim one pin, GPIO18"),
        ('in = "pi.32"', 'in = "pi.3"', "claim one pin, GPIO2"),
        ('in = "pi.32"', 'in = "pi.24"', "GPIO8, which belongs to SPI"),
        ('in = "pi.32"', 'in = "pi.41"', "wired to pi.41"),
        ('in = "pi.32"', 'in = "buzzer.1"', "wired to buzzer.1"),
        ('"-" = "pi.34"', '"-" = "pi.9"', "two wires claim header pin 9"),
        ('"resistor.out"', '"resistor.uot"', "wired to resistor.uot"),
        ('Vin = "pi.1"', 'Vin = "pi.2"', "gator_a.Vin is on 5V and must be on 3V3"),
        ("address = 0x5B", "address = 0x5A", "gator_a.SDA and gator_b.SDA claim one pin"),
        ("2L = [0x5A, 2]", "2L = [0x5A, 3]", "pads 2L and 2R claim one electrode"),
        ("2L = [0x5A, 2]", "2L = [0x5B, 9]", "minimal: pad 2L needs a chip at 0x5B"),
        ("2L = [0x5A, 2]", "", "must list 1L"),
        ("led_cap = 300", "led_cap = 960", "with a Pi Zero 2 W it needs 2621 mA"),
        ('in = "pi.32"', 'in = "pi.38"', "full: resistor.in claims GPIO20, which belongs to I2S"),
        ('"+" = "pi.15"', '"+" = "pi.22"', "seat_led_1.+ and seat_led_2.+ claim one pin"),
        (
            '2 with 330 Ω", milliamps = 5',
            '2 with 330 Ω", milliamps = 30',
            "55 mA from the GPIO pins",
        ),
        ('NO = "pi.7"', 'NO = "pi.17"', "button_1L.NO is on 3V3 and must be on a GPIO pin"),
        ('"button_1L", ', "", "pad 1L needs the module button_1L"),
        ("gator = 1", "gater = 1", "gater is not under"),
    ],
)
def test_a_wrong_description_is_refused_with_its_cause(tmp_path, old, new, fault):
    assert any(fault in found for found in rules.faults(edited(tmp_path, old, new)))


@pytest.mark.parametrize("new", ["tape = -6", "tpae = 6", "tape = ", 'tape = "six"'])
def test_an_unreadable_description_names_its_file(tmp_path, new):
    with pytest.raises(KitError, match=r"kit\.toml cannot be read"):
        edited(tmp_path, "tape = 6", new)


def test_a_description_saved_on_windows_reads_the_same(tmp_path):
    path = tmp_path / "kit.toml"
    path.write_text(TEXT, encoding="utf-8-sig", newline="\r\n")
    assert description.load(path) == KIT


def test_the_minimal_build_costs_under_thirty_dollars_in_whole_packs():
    assert parts.price_of_parts(KIT, "minimal", tables=1) < 30


def test_an_order_for_several_tables_shares_packs(capsys):
    assert main(["parts", "minimal", "--tables", "7", "--csv"]) == 0
    rows = {row["Number"]: row for row in csv.DictReader(io.StringIO(capsys.readouterr().out))}
    tape = rows["Adafruit 1128"]
    assert [tape[key] for key in ("Needed", "Spare", "Packs", "$")] == ["21", "4", "2", "11.90"]
    assert rows["Adafruit 4830"]["Packs"] == "8"


def test_an_unknown_build_lists_the_real_ones(capsys):
    assert main(["parts", "deluxe"]) == 2
    assert "base, minimal, eight, buttons, full, board" in capsys.readouterr().err


@pytest.mark.parametrize("tables", ["0", "-1", "ten", "1001"])
def test_a_silly_number_of_tables_is_refused(tables, capsys):
    with pytest.raises(SystemExit):
        main(["parts", f"--tables={tables}"])
    assert "from 1 to 1000" in capsys.readouterr().err
