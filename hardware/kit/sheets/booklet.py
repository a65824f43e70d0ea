"""The children's guide to the base build, to print: a first page, the steps, and the pins."""

from doigt.checks.guide import GuideStep, steps_of
from doigt.language import catalogue

from .. import CREDIT_EN, CREDIT_FR, KitError, parts
from ..description import Kit
from ..drawing import GREY, Pen, Style
from ..formats import Pdf
from ..geometry import Point
from ..words import translator
from .pictures import Picture
from .pin_guide import pin_guide
from .tiles import ruler

# In mm from the middle of the page. All of it fits both A4 and Letter.
_LEFT, _RIGHT, _TOP, _BOTTOM = -93, 93, 126, -120
_WIDTH = _RIGHT - _LEFT
_HALF = (_TOP - _BOTTOM) / 2  # a step takes half a page
_PICTURE = 90
_TITLE, _HEADING, _BODY = 10, 6.2, 3.9


class _Column:
    """Sets paragraphs one under the other, and refuses to run past its end."""

    def __init__(self, pdf: Pdf, corner: Point, width: float, bottom: float = _BOTTOM) -> None:
        self._pdf, (self._left, self.top), self._width, self._bottom = pdf, corner, width, bottom

    def add(self, words: str, size: float = _BODY, bold: bool = False, bullet: str = "") -> None:
        corner = self._left, self.top
        self.top -= self._pdf.paragraph(words, corner, self._width, size, bold, bullet)
        if self.top < self._bottom:
            raise KitError(f"The printed guide has no room for {words!r}. Shorten its step.")
        self.top -= size * (0.2 if bullet else 0.55)

    def heading(self, words: str) -> None:
        self.top -= 3
        self.add(words, _HEADING, bold=True)


def booklet(kit: Kit, pictures: dict[str, Picture], language: str, paper: str) -> bytes:
    pdf = Pdf(paper, f"doigt: {translator(language)('Build a table')}")
    _first_page(pdf, kit, language)
    steps = steps_of("base")
    for number, step in enumerate(steps, 1):
        if number % 2:
            _end_page(pdf, language)
        top = _TOP if number % 2 else _TOP - _HALF
        _step(pdf, top, f"{number}.", step, pictures[str(step.picture)], language)
    if len(steps) % 2 == 0:
        _end_page(pdf, language)
    _ending(pdf, _TOP - _HALF * (len(steps) % 2), language)
    _end_page(pdf, language)
    _pins_page(pdf, kit, language)
    _end_page(pdf, language)
    return pdf.finish()


def _first_page(pdf: Pdf, kit: Kit, language: str) -> None:
    _ = translator(language)
    page = _Column(pdf, (_LEFT, _TOP), _WIDTH)
    page.add(_("Build a table"), _TITLE, bold=True)
    page.add(
        _(
            "You will build a table for up to six players. It feels your fingers, speaks, and has "
            "a light at each seat. You need scissors, a ruler, a pencil and a phone."
        )
    )
    page.heading(_("Check your parts"))
    for name, count in (kit.computer | kit.builds["base"].parts).items():
        page.add(parts.name_of(kit, "base", kit.parts[name], language), bullet=str(count))
    page.heading(_("Jobs for an adult"))
    for job in (
        _("Prepare the memory card and print its label."),
        _("Cut the red circle out of the lid. Only an adult uses the craft knife."),
        _("Look at the wires on the Pi in steps 3 and 6, before it is plugged in again."),
    ):
        page.add(job, bullet="•")
    page.heading(_("Before step 1"))
    page.add(
        _(
            "Lay the Pi on cardboard, away from the copper tape and any metal, and plug it in. "
            "The first time, it takes about ten minutes to start. With the phone, scan the "
            "label's first code to join the Wi-Fi, then the second to open the page. The page "
            "shows the same steps as this guide, and checks each one."
        )
    )


def _step(
    pdf: Pdf, top: float, number: str, step: GuideStep, picture: Picture, language: str
) -> None:
    say = catalogue(language).gettext
    title = _Column(pdf, (_LEFT, top), _WIDTH)
    title.add(f"{number} {say(step.title)}", _HEADING, bold=True)
    bottom = top - _HALF + 5

    pen = Pen()
    scale = min(_PICTURE / picture.width, (title.top - bottom) / picture.height)
    middle = _LEFT + _PICTURE / 2, title.top - picture.height * scale / 2
    pen.at(*middle, scale=scale).add(picture.pen.shapes)
    pen.line([(_LEFT, bottom - 2), (_RIGHT, bottom - 2)], Style(stroke=GREY))
    pdf.draw(pen.shapes)

    text = _Column(pdf, (_LEFT + _PICTURE + 4, title.top), _WIDTH - _PICTURE - 4, bottom)
    for paragraph in step.paragraphs:
        text.add(say(paragraph))
    text.add(translator(language)("Check: {what}").format(what=say(step.expect)), bold=True)


def _ending(pdf: Pdf, top: float, language: str) -> None:
    _ = translator(language)
    page = _Column(pdf, (_LEFT, top), _WIDTH)
    page.heading(_("Play!"))
    page.add(
        _("Stick the label under the box, or keep it nearby. It tells you how to join and to play.")
    )
    page.heading(_("If you have a microphone"))
    page.add(
        _(
            "Plug it into a USB socket. On a Pi Zero, put the hub in place of the adapter, and "
            "plug the speaker and the microphone into it. The page then asks you to say a number."
        )
    )
    page.heading(_("If something does not work"))
    page.add(_("The page says which wire to move. Switch the table off before you move it."))


def _pins_page(pdf: Pdf, kit: Kit, language: str) -> None:
    _ = translator(language)
    page = _Column(pdf, (_LEFT, _TOP), _WIDTH)
    page.add(_("The Pi's pins"), _TITLE, bold=True)
    page.add(
        _(
            "The small drawing is at full size. Cut it out, fold it between its two rows of dots, "
            "and hold it beside the pins, with the arrow towards the memory card. Each dot is "
            "then level with its pin. Unplug the Pi first."
        )
    )
    pen, slip = Pen(), pin_guide(kit, language).shapes
    pen.at(_LEFT + 25, 40).add(slip)
    pen.at(30, -3, scale=2.6).add(slip[1:])  # without the line to cut along
    ruler(pen.at(_LEFT, _BOTTOM + 2))
    pdf.draw(pen.shapes)


def _end_page(pdf: Pdf, language: str) -> None:
    pen = Pen()
    pen.text((_LEFT, -126), CREDIT_FR if language == "fr" else CREDIT_EN, 2.6, GREY, "start")
    pdf.draw(pen.shapes)
    pdf.end_page()
