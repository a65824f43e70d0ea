"""Follows a builder through the steps: it obeys the page, and checks the step that is shown."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from doigt.app.boards import Board
from doigt.app.flags import BoardName
from doigt.app.setup.by_touch import try_by_touch
from doigt.app.setup.choices import choices_in, choose, choose_language
from doigt.app.setup.trace import TraceRecorder
from doigt.app.workbench import store_calibration
from doigt.board.parts.speaker import outputs
from doigt.board.wiring import Wiring
from doigt.checks.bench import Bench
from doigt.checks.guide import Check, kit_of, steps_of
from doigt.checks.prompts import Prompt, hands_off
from doigt.checks.steps import (
    bug_report,
    can_be_tried,
    has_chip,
    look,
    pads_tested,
    setup_steps,
    try_out,
    warnings,
)
from doigt.errors import DeviceError, DoigtError
from doigt.files.settings_loader import load_settings, safe_settings
from doigt.files.setup_progress import load_progress, save_progress
from doigt.game import MIN_PLAYERS
from doigt.language import _, closest_language, set_terminal_language, terminal_language
from doigt.referee.pads import Pad
from doigt.web import setup_messages as orders
from doigt.web.setup_messages import Order, Shown
from doigt.workshop.mistakes import card_mistakes


class Wizard:
    """For one thread. Others may read `shown` and `report`, which are only ever replaced."""

    def __init__(
        self,
        home: Path,
        board: BoardName,
        bench: Callable[[], Bench],
        live_board: Callable[[Wiring], AbstractContextManager[Board]],
        switch_off: Callable[[], None] | None,
    ) -> None:
        self.report: bytes | None = None
        self.trace = home / "recorded.csv"
        self.finished = False
        self._home, self._board, self._bench = home, board, bench
        self._live_board, self._switch_off = live_board, switch_off
        self._progress = load_progress(home)
        self._plays_in = terminal_language()
        self.shown = Shown(language=terminal_language(), may_switch_off=switch_off is not None)
        self._show(mistakes=card_mistakes(home), trace=[] if self.trace.is_file() else None)
        try:
            load_settings(home)
        except DoigtError as error:
            self._show(refusal=str(error))
        self._reload()

    def obey(self, order: Order) -> None:
        self._show(refusal="")
        if order.language:
            self.speak(order.language)
            self._play_in_this_language()
        try:
            self._obey(order)
        except DoigtError as error:
            self._show(refusal=str(error))
        finally:
            self._show(busy=None, prompt="")

    def speak(self, language: str) -> None:
        """Words its findings in this language from now on."""
        if closest_language(language) != self.shown.language:
            set_terminal_language(closest_language(language))
            self._show(language=terminal_language())
            self._reload()

    def look(self) -> None:
        if self._check == "speaker":
            names: list[str] = []
            with suppress(DeviceError):  # the test says why there is none
                names = outputs(self._bench().ports)
            self._show(outputs=names)
        # Where the next step adds a second chip, this one does without it.
        following = [b.checks for a, b in pairwise(self.shown.steps) if a.name == self.shown.step]
        early = self._check == "chip" and following == ["chip"]
        seats = MIN_PLAYERS if early else self.shown.choices.seats
        self._show(live=look(self._bench(), self._settings, self._check, seats))

    def try_by_touch(self) -> None:
        self._show(busy="trying", step=next(s.name for s in self.shown.steps if s.checks == "pads"))
        try_by_touch(self._bench(), self._board, self._prompted)

    def show_the_chip(self) -> None:
        """A table that was built, and has lost its chip, opens on the step that names the wire."""
        if self.shown.choices.calibrated and not self._progress.under_way:
            self._progress = replace(self._progress, step=self.shown.steps[-1].name)
            self._reload()

    def put_aside(self) -> None:
        """The next start is for play. The step is kept."""
        if self._progress.under_way:
            self._note(under_way=False)

    def _obey(self, order: Order) -> None:
        match order:
            case orders.Go(step):
                self._note(step=step, under_way=True)
                self._show(tried=None)
                self._reload()
            case orders.Build() | orders.Fit() | orders.Sound() | orders.Deck() | orders.Box():
                choose(self._home, order)
                if isinstance(order, orders.Build):
                    self._note(seats=order.seats)
                self._show(tried=None)
                self._reload()
                if isinstance(order, orders.Box) and order.then:
                    self._obey(order.then)
            case orders.Try() if self._check and can_be_tried(self._check):
                self._try(self._check)
            case orders.Report():
                self._show(busy="reporting", reported=None)
                findings, self.report = bug_report(self._bench(), self._settings, self._board)
                self._show(reported=findings)
            case orders.Record() if self.shown.may_record:
                self._record()
            case orders.Off() if self._switch_off:
                self._note(step=self.shown.step, under_way=True)
                self._switch_off()
                self._show(off=True)
            case orders.Play():
                self._finish()

    def _play_in_this_language(self) -> None:
        if self.shown.language != self._plays_in:
            with suppress(DoigtError):  # settings that cannot be written must not stop set-up
                choose_language(self._home, self.shown.language)
                self._plays_in = self.shown.language

    def _try(self, check: Check) -> None:
        seats = self.shown.choices.seats
        pads = dict.fromkeys(pads_tested(check, seats), "")
        self._show(busy="trying", tried=None, reported=None, pads=pads)
        calibration, findings = try_out(self._bench(), self._settings, check, seats, self._prompted)
        if calibration:
            store_calibration(self._board, calibration)
        self._reload()
        self._show(tried=findings)

    def _prompted(self, prompt: Prompt) -> None:
        pads = {pad: "felt" if was == "wanted" else was for pad, was in self.shown.pads.items()}
        mark = prompt.kind if prompt.kind in ("felt", "missed") else "wanted"
        self._show(prompt=prompt.sentence, pads=pads | dict.fromkeys(prompt.pads, mark))

    def _record(self) -> None:
        pads = pads_tested("pads", self.shown.choices.seats)
        advice = _(
            "Recording. Rest a finger on each pad in turn, and lift it. Then lift quickly, peel "
            "off slowly, hover, and hold both pads of a seat."
        )

        def show(down: set[Pad]) -> None:
            self._show(prompt=advice, pads={pad: "felt" if pad in down else "" for pad in pads})

        self._show(busy="recording", prompt=hands_off().sentence, pads={})
        if not has_chip(self._bench(), self._settings):
            raise DeviceError(_("There is nothing to record until a touch chip answers."))
        self._show(trace=None)
        with self._live_board(self._settings.wiring()) as board:
            self._show(trace=TraceRecorder(self._bench().check_in, show).record(board, self.trace))

    def _finish(self) -> None:
        """Play would only send a table with no chip back here."""
        self._show(busy="starting")
        if has_chip(self._bench(), self._settings):
            self._note(step="", under_way=False)
            self.finished = True
            return
        self._obey(orders.Go(self.shown.steps[-1].name))
        self.look()

    @property
    def _check(self) -> Check | None:
        return next(step.checks for step in self.shown.steps if step.name == self.shown.step)

    def _reload(self) -> None:
        self._settings = settings = safe_settings(self._home)
        steps = setup_steps(settings)
        choices = choices_in(self._home, settings, self._progress.seats)
        self._show(
            steps=steps,
            numbered=[step.name for step in steps_of(kit_of(settings))],
            step=next((step for step in steps if step.name == self._progress.step), steps[0]).name,
            choices=choices,
            warnings=warnings(self._bench(), settings, choices.seats),
            may_record=settings.wiring().sensor != "buttons",
            live=None,
        )

    def _note(self, **changes: object) -> None:
        self._progress = replace(self._progress, **changes)
        save_progress(self._home, self._progress)

    def _show(self, **changes: object) -> None:
        self.shown = replace(self.shown, **changes)
