"""Follows a builder through the steps: it obeys the page, and checks the step that is shown."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from doigt.app.setup.choices import ON_ONE_CHIP, choices_in, choose
from doigt.board.parts.speaker import outputs
from doigt.checks import problems
from doigt.checks.bench import Bench
from doigt.checks.finding import Finding
from doigt.checks.guide import Check, steps_for
from doigt.checks.parts import check_outputs
from doigt.checks.prompts import Prompt
from doigt.checks.report import report
from doigt.checks.steps import can_be_tried, has_chip, look, pads_tested, setup_steps, try_out
from doigt.errors import DeviceError, DoigtError
from doigt.files.calibration import Calibration
from doigt.files.settings_loader import load_settings, safe_settings
from doigt.files.setup_progress import load_progress, save_progress
from doigt.game import MIN_PLAYERS
from doigt.language import closest_language, set_terminal_language, terminal_language
from doigt.web import setup_messages as orders
from doigt.web.setup_messages import Order, Shown
from doigt.workshop.mistakes import card_mistakes


class Wizard:
    """For one thread. Others may read `shown` and `report`, which are only ever replaced."""

    def __init__(
        self,
        home: Path,
        board: str,
        bench: Callable[[], Bench],
        store: Callable[[Calibration], object],
        switch_off: Callable[[], None] | None,
    ) -> None:
        self.report: bytes | None = None
        self.finished = False
        self._home, self._board, self._bench = home, board, bench
        self._store, self._switch_off = store, switch_off
        self._progress = load_progress(home)
        self._last_test: list[Finding] = []
        self.shown = Shown(language=terminal_language(), may_switch_off=switch_off is not None)
        self._show(mistakes=card_mistakes(home))
        try:
            load_settings(home)
        except DoigtError as error:
            self._show(refusal=str(error))
        self._reload()

    def obey(self, order: Order) -> None:
        self._show(refusal="")
        try:
            self._obey(order)
        except DoigtError as error:
            self._show(refusal=str(error))
        finally:
            self._show(busy=None, prompt="")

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
        """The pad test with no phone: the table asks, and answers, with its own parts."""
        self._show(busy="trying", step=next(s.name for s in self.shown.steps if s.checks == "pads"))
        bench, settings = self._bench(), safe_settings(self._home, calibrated=False)
        seats = settings.seats if settings.seats < ON_ONE_CHIP else None
        calibration, findings = try_out(bench, settings, "pads", seats, self._prompted)
        if calibration:
            # Nobody said how many seats there are: one that went untouched keeps its usual place.
            taken = calibration.pads.values()
            usual = {p: e for p, e in settings.wiring().pads.items() if taken and e not in taken}
            try:
                self._store(replace(calibration, pads=usual | calibration.pads))
            except DoigtError as error:
                findings = [problems.CANNOT_START.found("pads", error=error)]
        with bench.announcer(settings) as announcer:
            announcer.findings(findings)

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
            case orders.Enter(wanted) if closest_language(wanted) != self.shown.language:
                set_terminal_language(closest_language(wanted))
                self._show(language=terminal_language(), live=None, tried=None)
            case orders.Go(step):
                wiring = any(each.name == step for each in steps_for(self._settings))
                self._note(step=step, under_way=wiring)
                self._reload()
            case orders.Build() | orders.Sound() | orders.Deck() | orders.Box():
                choose(self._home, order)
                if isinstance(order, orders.Build):
                    self._note(seats=order.seats)
                self._reload()
            case orders.Try() if self._check and can_be_tried(self._check):
                self._try(self._check)
            case orders.Report():
                self._make_report()
            case orders.Off() if self._switch_off:
                self._switch_off()
                self._show(off=True)
            case orders.Play():
                self._finish()

    def _try(self, check: Check) -> None:
        seats = self.shown.choices.seats
        self._show(busy="trying", tried=None, pads=dict.fromkeys(pads_tested(check, seats), ""))
        settings = safe_settings(self._home, calibrated=False)
        calibration, findings = try_out(self._bench(), settings, check, seats, self._prompted)
        if calibration:
            self._store(calibration)
            self._reload()
        self._last_test = findings
        self._show(tried=findings)

    def _prompted(self, prompt: Prompt) -> None:
        pads = {pad: "felt" if was == "wanted" else was for pad, was in self.shown.pads.items()}
        mark = prompt.kind if prompt.kind in ("felt", "missed") else "wanted"
        self._show(prompt=prompt.sentence, pads=pads | dict.fromkeys(prompt.pads, mark))

    def _make_report(self) -> None:
        self._show(busy="reporting", report=False)
        bench, settings = self._bench(), self._settings
        examination = bench.examination(settings)
        findings = list(examination.without_fingers())
        with bench.announcer(settings) as announcer:
            findings += check_outputs(announcer, settings, self._home)
        self.report = report([*findings, *self._last_test], examination, settings, self._board)
        self._show(report=True)

    def _finish(self) -> None:
        """Play would only send a table with no chip back here."""
        self._show(busy="starting")
        bench = self._bench()
        if has_chip(bench, self._settings):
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
        step = next((each for each in steps if each.name == self._progress.step), steps[0])
        choices = choices_in(self._home, settings, self._progress.seats)
        self._show(steps=steps, step=step.name, choices=choices, live=None, tried=None)

    def _note(self, **changes: object) -> None:
        self._progress = replace(self._progress, **changes)
        save_progress(self._home, self._progress)

    def _show(self, **changes: object) -> None:
        self.shown = replace(self.shown, **changes)
