"""What the display shows. To look at the frames, give pytest a `--basetemp`."""

import pytest
import zxingcpp
from PIL import Image

from doigt.language import catalogue
from doigt.show import frames as pictures
from doigt.show import sentences
from doigt.show.canvas import drawable, lettering, width_of, wrap
from doigt.table import events, inputs
from doigt.table.options import Options
from tests.show.device import Device, find_text


def save(frames, path):
    sheet = Image.new("L", (4 * 132, 68 * -(-len(frames) // 4)), 90)
    for n, rows in enumerate(frames):
        dots = bytes(255 * (dot == "#") for dot in "".join(rows))
        sheet.paste(Image.frombytes("L", (128, 64), dots), (n % 4 * 132 + 2, n // 4 * 68 + 2))
    sheet.resize((2 * sheet.width, 2 * sheet.height), Image.NEAREST).save(path)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_font_has_every_character_of_the_hosts_sentences(language):
    texts = map(catalogue(language).gettext, sentences.every_wording())
    assert [text for text in texts if not drawable(text.translate({123: "", 125: ""}))] == []


def test_a_rare_accent_is_left_out_and_a_long_word_is_broken():
    assert lettering("Łódź Š") == lettering("Lódź S") != lettering("Lodz S")
    lines = wrap(word := "abcdefghij" * 7)
    assert "".join(lines) == word and len(lines) == 3 and max(map(width_of, lines)) <= 128


def test_a_phone_can_read_the_qr_code():
    link = "http://192.168.100.200:8000/#ABC234"
    picture = Image.frombytes("1", (128, 64), pictures.invitation(link, "Play from a phone."))
    [code] = zxingcpp.read_barcodes(picture.resize((512, 256)).convert("L"))
    assert code.text == link


def test_a_long_item_of_the_menu_is_shown_whole():
    device = Device(Options(lang="fr"), without=["speaker"])
    device.start(3, ["red 1"] * 9)
    device.open_menu(1)
    device.choose(1, "wide")
    assert all(map(device.shows, wrap("Davantage de temps pour Joueur 2")))


@pytest.mark.parametrize(("language", "thief"), [("en", "Thief"), ("fr", "Sploch’")])
@pytest.mark.parametrize("players", [2, 8])
def test_it_shows_all_that_the_cards_would(players, language, thief, tmp_path):
    device, frames = Device(Options(lang=language), without=["speaker"]), []

    def look(after):
        device.run(after)
        frames.append(device.parts.oled.rows)
        return frames[-1]

    look(5)
    tops = "70135246"[:players]
    device.start(players, [*(f"red {top}" for top in tops), "thief 1", "double +", "red 8"])
    rows = look(0.2)
    assert device.shows(thief) and device.shows("+", 2) and device.shows("×2")
    places = [min(x for x, y, _ in find_text(rows, top, 2) if y > 20) for top in tops]
    assert places == sorted(places)
    assert len([y for _x, y, _ in find_text(rows, "×1") if y > 20]) == players

    device.call({"2R": -400})
    look(0.1)
    assert device.shows(str(len(device.view.last.reading.down)), 4)
    device.tap("1R", 2)
    device.hands_off()
    look(2.5)
    assert device.shows("8", 2)
    device.open_menu(2)
    look(0)
    device.post(inputs.Do("resume"), inputs.Do("object", 2))
    look(0.2)
    for seat in range(1, players + 1):
        device.tap(f"{seat}L")
    for _call in range(3):
        if device.view.phase == "waiting":
            device.play({})
    look(2)
    device.next(events.GameOver)
    look(0.5)
    save(frames, tmp_path / "frames.png")
    assert len(set(frames)) == len(frames)
