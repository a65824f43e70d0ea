import pytest

from doigt.board.kits import KITS
from doigt.errors import BadInput

from .test_settings import read


@pytest.mark.parametrize("kit", KITS)
def test_every_kit_opens_with_its_seats(kit):
    settings = read(f'kit = "{kit.upper()}"')
    assert (settings.kit, settings.seats) == (kit, KITS[kit].seats)


def test_a_kit_gives_defaults_that_keys_override():
    base = read('kit = "base"')
    assert base.parts.seat_leds and base.wiring.seat_led_pins == (22, 25, 5, 6, 13, 26)
    changed = read('kit = "base"\n[parts]\nseat_leds = false\n[wiring]\nseats = 8')
    assert (changed.parts.seat_leds, changed.seats) == (False, 8)


@pytest.mark.parametrize("kit", ["", 'kit = "base"'])
def test_buttons_turn_off_the_parts_whose_pins_they_take(kit):
    settings = read(f'{kit}\n[wiring]\nsensor = "buttons"\nseats = 2\n[buttons]\n1l = 17\n1R = 4')
    assert settings.wiring.button_pins == {"1L": 17, "1R": 4, "2L": 27, "2R": 22}
    assert not (settings.parts.display or settings.parts.seat_leds)


def test_the_pins_of_parts_that_are_not_in_use_are_free():
    assert read("[wiring]\npiezo_pin = 13\nirq_pins = [4, 5]").wiring.piezo_pin == 13
    assert read('kit = "buttons"\n[buttons]\n1L = 2').wiring.button_pins["1L"] == 2
    assert read('kit = "buttons"\n[parts]\ndisplay = true\n[wiring]\nseats = 7').parts.display


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('kit = "bse"', "line 1.*base"),
        (
            "[parts]\nseat_leds = true\n[wiring]\npiezo_pin = 13",
            "line 4.*GPIO13 is already taken by a seat's",
        ),
        ('kit = "base"\n[wiring]\nseat_led_pins = [5, 5]', "line 3.*GPIO5 is already taken"),
        ('kit = "base"\n[wiring]\nseat_led_pins = [17]', "line 3.*by an IRQ wire"),
        ("[wiring]\nseats = 2\nseat_led_pins = [4, 5, 6]", "line 3.*more pins than seats"),
        ('[wiring]\nsensor = "buttons"\n[buttons]\n1L = 12', "line 4.*by the piezo"),
        ('kit = "buttons"\n[buttons]\n1L = 24', "line 3.*by a button"),
        ('kit = "buttons"\n[buttons]\n1L = 40', "line 3.*27"),
        ('kit = "buttons"\n[parts]\ndisplay = true', "line 3.*GPIO23, which a button has"),
        ('kit = "buttons"\n[parts]\nseat_leds = true', "line 3.*GPIO22, which a button has"),
        ("[wiring]\nseats = 2\n[buttons]\n3L = 7", "line 4.*not built"),
    ],
)
def test_a_mistake_is_laid_at_its_line(text, said):
    with pytest.raises(BadInput, match=said):
        read(text)
