"""A builder with a phone and nothing else."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from doigt.board.wiring import default_pads
from doigt.files.calibration import Calibration, load_calibration, save_calibration
from doigt.files.settings_loader import load_settings
from tests.cli.playing import rest_fingers
from tests.web.browser import assert_accessible, new_context
from tests.web.flooding import wait_until
from tests.web.installed import CODE, Installed

PATIENT = {"timeout": 60_000}
_NEXT_WANTED = """(before) => {
  const buttons = [...document.querySelectorAll("button")].filter((each) => each.checkVisibility());
  if (!buttons.some((each) => each.textContent.includes("Stop the test"))) return "over";
  const pads = [...document.querySelectorAll("[data-mark=wanted]")].map((each) => each.dataset.pad);
  return String(pads) !== String(before) && pads;
}"""


class Builder:
    def __init__(self, page, table, pictures):
        self.page, self.table, self._pictures = page, table, pictures
        self._count = 0

    def press(self, name):
        self.page.get_by_role("button", name=name).tap()

    def reads(self, text):
        expect(self.page.locator("main")).to_contain_text(text, use_inner_text=True, **PATIENT)

    def go_to(self, title):
        self.reads("Go to a step")
        options = self.page.locator("option").all_inner_texts()
        self.page.get_by_label("Go to a step").select_option(next(o for o in options if title in o))
        expect(self.page.get_by_role("heading", name=title)).to_be_visible(**PATIENT)

    def is_told(self, code, words):
        expect(self.page.locator(f'[data-code="{code}"]')).to_contain_text(words, **PATIENT)
        assert "doigt " not in self.page.locator("main").inner_text()  # no command to type

    def look(self, name):
        """Keeps a picture of each screen, for people to look at."""
        self._count += 1
        self.page.screenshot(path=self._pictures / f"{self._count:02}-{name}.png", full_page=True)
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 390

    def rewire(self, *mistakes):
        self.press("Switch off")
        self.reads("The table is switching off")
        assert self.table.switched_off
        self.table.close()
        self.table.plug_in(*mistakes)

    def test_pads(self):
        """Rests a finger on the pads that the page asks for, and on no other."""
        self.press("Start the pad test")
        self.page.get_by_role("button", name="Stop the test").wait_for()
        wanted, pictured = [], False
        while (wanted := self._next_wanted(wanted)) != "over":
            rest_fingers(self.table.board, wanted)
            if wanted == ["1R"] and not pictured:
                pictured = True
                self.look("pad-test")
        rest_fingers(self.table.board, [])

    def _next_wanted(self, before):
        """Waits until the page asks for other pads, or the test is "over"."""
        return self.page.wait_for_function(_NEXT_WANTED, arg=before, polling=50).json_value()

    def sees(self, text):
        """With no scrolling."""
        expect(self.page.get_by_text(text)).to_be_in_viewport(ratio=1, **PATIENT)


@pytest.fixture
def builder(browser, home, free_port, tmp_path):
    with closing(Installed(home, free_port)) as table:
        with new_context(browser, "phone") as context:
            page, crashes = context.new_page(), []
            page.set_default_timeout(PATIENT["timeout"])
            page.on("pageerror", lambda error: crashes.append(error.stack))
            yield Builder(page, table, tmp_path)
        assert crashes == []


def open_table(builder, fragment=f"#code={CODE}"):
    wait_until(builder.table.mode)
    builder.page.goto(builder.table.url + fragment)


@pytest.mark.slow
def test_from_no_chip_through_five_mistakes_to_a_game(builder, home):
    page, table = builder.page, builder.table
    table.plug_in(chips=0)
    open_table(builder)
    builder.press("The base kit")
    expect(page.locator(".seats button")).to_have_count(5)
    page.get_by_role("button", name="2", exact=True).tap()
    builder.press("Next step")
    builder.reads("The Pi is ready.")
    builder.reads("Step 1 of 7")
    builder.go_to("touch board")
    builder.is_told(21, "Vin to pin 1")
    builder.look("no-chip")
    assert_accessible(page)

    # After each restart the page is at the same step, with no tap.
    builder.rewire("scl_grounded")
    builder.is_told(23, "SCL (pin 5) is held at ground")
    builder.rewire("addr_to_sda")
    builder.is_told(31, "its ADDR is tied to SDA")
    builder.rewire("loose_power")
    builder.is_told(35, "Vin wire (pin 1)")
    builder.rewire("pad_shorted:1L")
    builder.reads("The table feels its touch board.")
    builder.press("Next step")
    builder.is_told(56, "No usable reading from 1L")
    builder.rewire("pad_unplugged:2R")
    builder.test_pads()
    builder.reads("Both pads feel a finger.")
    builder.press("Next step")
    builder.reads("The other seats")
    builder.test_pads()
    builder.is_told(51, "No touch was felt on 2R")
    builder.sees("No touch was felt on 2R")
    builder.look("lead-off")
    assert load_calibration(home) is None

    builder.rewire("pads_swapped:1L")  # which needs no mending
    builder.test_pads()
    builder.reads("Every pad works")
    builder.look("passed")
    assert [e.number for e in load_calibration(home).pads.values()] == [1, 0, 2, 3]

    builder.go_to("Time to play")
    builder.press("Play!")
    builder.press("Just watch")
    page.locator("#lobby:not([hidden])").wait_for()
    rest_fingers(table.board, ["1R", "2R"])
    rest_fingers(table.board, table.play.next("waiting")["pads"])
    table.play.next("count_in")
    expect(page.locator("#stage")).to_be_visible(**PATIENT)


@pytest.mark.slow
def test_the_box_is_entered_in_french_and_a_report_saved(builder, home):
    page, table = builder.page, builder.table
    table.plug_in()
    open_table(builder, "static/setup/index.html")
    page.get_by_label("The table's code").fill(CODE.lower())
    builder.press("Join")
    builder.reads("Nobody can play meanwhile")
    builder.press("Open set-up")
    builder.go_to("The deck")
    page.get_by_text("Enter the cards of my box").tap()
    page.locator("td input").nth(0).fill("3")
    builder.press("Français")
    builder.press("Étape suivante")
    builder.sees("et celui-ci en a 3")
    page.get_by_label("Sploch’ +").fill("4")
    builder.look("box")
    assert_accessible(page)
    builder.press("Étape suivante")
    page.locator("[data-id=play]").wait_for()
    builder.press("Retour")
    builder.reads("Ce paquet suffit pour")
    assert (home / "decks/my-box.toml").read_text().count('"thief +"') == 4

    builder.press("Préparer un rapport")
    with page.expect_download() as download:
        page.get_by_role("link", name="Enregistrer le rapport").tap()
    assert len(json.loads(download.value.path().read_text())["electrodes"]) == 12

    builder.press("Enregistrer une trace")
    builder.reads("Enregistrement.")
    rest_fingers(table.board, ["1R"])
    page.locator('[data-pad="1R"][data-mark="felt"]').wait_for()
    builder.look("recording")
    builder.press("Terminer l’enregistrement")
    builder.sees("1R × 1")
    rest_fingers(table.board, [])
    with page.expect_download() as download:
        page.get_by_role("link", name="Télécharger la trace").tap()
    assert "1R" in download.value.path().read_text()

    builder.press("Quitter le montage")
    page.locator("#join:not([hidden])").wait_for()
    assert (table.mode(), load_settings(home).language) == ("play", "fr")


@pytest.mark.slow
def test_a_second_phone_ends_no_test_and_goes_back_to_the_table(builder, browser):
    page, table = builder.page, builder.table
    page.add_init_script("delete Navigator.prototype.wakeLock")  # as over plain HTTP
    table.plug_in()
    open_table(builder, f"static/setup/index.html#code={CODE}")
    builder.press("Open set-up")
    builder.go_to("The first seat")
    builder.press("Start the pad test")
    builder.reads("Rest a finger on 1L")
    assert page.evaluate("!document.querySelector('#awake').paused")
    with new_context(browser, "phone", locale="fr-FR") as context:
        other = context.new_page()
        other.goto(f"{table.url}#code={CODE}")
        expect(other.get_by_role("button", name="Arrêter le test")).to_be_visible(**PATIENT)
        builder.reads("No touch was felt on 1L")
        builder.press("Leave set-up")
        other.locator("#join:not([hidden])").wait_for(**PATIENT)


@pytest.mark.slow
def test_pad_signals_leads_to_the_wire_after_a_start_with_no_chip(builder, home):
    save_calibration(home, Calibration(dict(list(default_pads().items())[:10])))
    builder.table.plug_in()
    open_table(builder, f"static/service/index.html#code={CODE}")
    builder.reads("6L, 6R are not in use. If you have built them, test them in Set-up.")
    builder.table.close()
    builder.table.plug_in(chips=0)
    builder.is_told(21, "Vin to pin 1")
