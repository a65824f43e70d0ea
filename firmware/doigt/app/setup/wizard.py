"""Follows a builder through the steps: it obeys the page, and checks the step that is shown."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from msgspec.structs import replace

from doigt.app.boards import Board
from doigt.app.flags import BoardName
from doigt.app.setup.choices import ON_ONE_CHIP, choices_in, choose, store
from doigt.app.setup.trace import record_trace
from doigt.app.workbench import store_calibration
from doigt.board.parts.speaker import outputs
from doigt.board.wiring import Wiring
from doigt.checks import setup_checks
from doigt.checks.bench import Bench
from doigt.checks.guide import GuideStep, kit_of, setup_steps, steps_of
from doigt.checks.pads import filled_in
from doigt.checks.problems import PROBLEMS
from doigt.checks.prompts import Prompt, hands_off
from doigt.checks.setup_checks import can_play, check_with_builder, pads_tested
from doigt.errors import DeviceError, DoigtError
from doigt.files.settings_loader import load_settings, safe_settings
from doigt.files.setup_progress import load_progress, save_progress
from doigt.game import MIN_PLAYERS
from doigt.language import _, closest_language, set_terminal_language, terminal_language
from doigt.referee.pads import Pad
from doigt.web import setup_messages as commands
from doigt.web.setup_messages import Command, SetUpState
from doigt.workshop.mistakes import card_mistakes


class Wizard:
    """For one thread. Others may read `shown`, `report` and `trace`, which are never mutated."""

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
        self.shown = SetUpState(language=terminal_language(), may_switch_off=switch_off is not None)
        self._show(mistakes=card_mistakes(home), trace=[] if self.trace.is_file() else None)
        try:
            load_settings(home)
        except DoigtError as error:
            self._show(refusal=str(error))
        self._reload()

    def obey(self, command: Command) -> None:
        self._show(refusal="")
        if command.language:
            self.speak(command.language)
            self._play_in_this_language()
        try:
            self._obey(command)
        except DoigtError as error:
            self._show(refusal=str(error))
        finally:
            self._show(busy=None, prompt="")

    def speak(self, language: str) -> None:
        """Gives the findings in this language from now on."""
        if closest_language(language) != self.shown.language:
            set_terminal_language(closest_language(language))
            self._show(language=terminal_language())
            self._reload()

    def check_step(self) -> None:
        """Repeats those checks of this step that the builder need not help with."""
        steps, step = self.shown.steps, self._step
        if step.checks == "speaker":
            names: list[str] = []
            with suppress(DeviceError):  # the test says why there is none
                names = outputs(self._bench().ports)
            self._show(outputs=names)
        # If a later step adds a second chip, this one does without it.
        later = steps[steps.index(step) + 1 :]
        second_to_come = any(each.name == "second-board" for each in later)
        seats = MIN_PLAYERS if second_to_come else self.shown.choices.seats
        live = setup_checks.check_quietly(self._bench(), self._settings, step.checks, seats)
        self._show(live=live)

    def test_pads_without_phone(self) -> None:
        """Runs the pad test with the table's own lights and speaker in place of the page."""
        bench, settings = self._bench(), safe_settings(self._home, calibrated=False)
        step = next(step for step in self.shown.steps if step.checks == "pads")
        self._show(busy="trying", step=step.name)
        seats = settings.seats if settings.seats < ON_ONE_CHIP else None
        calibration, findings = check_with_builder(bench, settings, step, seats, self._show_prompt)
        if calibration:
            # Nobody said how many seats there are, so one that went untouched keeps its place.
            pads = calibration.pads and filled_in(calibration.pads, settings.wiring)
            try:
                store_calibration(self._board, replace(calibration, pads=pads))
            except DoigtError as error:
                findings = [PROBLEMS["cannot_start"].found("pads", error=error)]
        with bench.announcer(settings) as announcer:
            announcer.findings(findings)

    def open_on_lost_chip(self) -> None:
        """If the table was already set up, goes to the last step, which names the wire."""
        if self.shown.choices.calibrated and not self._progress.under_way:
            self._progress = replace(self._progress, step=self.shown.steps[-1].name)
            self._reload()

    def postpone(self) -> None:
        """Makes the next start go to play, and keeps the step for when set-up is opened again."""
        if self._progress.under_way:
            self._save_progress(under_way=False)

    def _obey(self, command: Command) -> None:
        match command:
            case commands.Go(step):
                self._save_progress(step=step, under_way=True)
                self._show(tried=None)
                self._reload()
            case (
                commands.Build()
                | commands.Fit()
                | commands.Sound()
                | commands.Deck()
                | commands.Box()
            ):
                choose(self._home, command)
                if isinstance(command, commands.Build):
                    self._save_progress(seats=command.seats)
                self._show(tried=None)
                self._reload()
                if isinstance(command, commands.Box) and command.then:
                    self._obey(command.then)
            case commands.Try() if self._step.has_test:
                self._try(self._step)
            case commands.Report():
                self._show(busy="reporting", reported=None)
                bench = self._bench()
                findings, self.report = setup_checks.bug_report(bench, self._settings, self._board)
                self._show(reported=findings)
            case commands.Record() if self.shown.may_record:
                self._record()
            case commands.Off() if self._switch_off:
                self._save_progress(step=self.shown.step, under_way=True)
                self._switch_off()
                self._show(off=True)
            case commands.Play():
                self._finish()

    def _play_in_this_language(self) -> None:
        if self.shown.language != self._plays_in:
            with suppress(DoigtError):  # settings that cannot be written must not stop set-up
                store(self._home, "language", self.shown.language)
                self._plays_in = self.shown.language

    def _try(self, step: GuideStep) -> None:
        seats = self.shown.choices.seats
        pads = dict.fromkeys(pads_tested(step.checks, seats), "")
        self._show(busy="trying", tried=None, reported=None, pads=pads)
        calibration, findings = check_with_builder(
            self._bench(), self._settings, step, seats, self._show_prompt
        )
        if calibration:
            store_calibration(self._board, calibration)
        self._reload()
        self._show(tried=findings)

    def _show_prompt(self, prompt: Prompt) -> None:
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
        if not can_play(self._bench(), self._settings):
            raise DeviceError(_("There is nothing to record until a touch chip answers."))
        self._show(trace=None)
        with self._live_board(self._settings.wiring) as board:
            self._show(trace=record_trace(board, self.trace, self._bench(), show))

    def _finish(self) -> None:
        """Ends set-up, unless no chip answers, in which case play could not start."""
        self._show(busy="starting")
        if can_play(self._bench(), self._settings):
            self._save_progress(step="", under_way=False)
            self.finished = True
            return
        self._obey(commands.Go(self.shown.steps[-1].name))
        self.check_step()

    @property
    def _step(self) -> GuideStep:
        return next(step for step in self.shown.steps if step.name == self.shown.step)

    def _reload(self) -> None:
        self._settings = settings = safe_settings(self._home)
        steps = setup_steps(settings)
        choices = choices_in(self._home, settings, self._progress.seats)
        self._show(
            steps=steps,
            numbered=[step.name for step in steps_of(kit_of(settings))],
            step=next((step for step in steps if step.name == self._progress.step), steps[0]).name,
            choices=choices,
            warnings=setup_checks.check_choices(self._bench(), settings, choices.seats),
            may_record=settings.wiring.sensor != "buttons",
            live=None,
        )

    def _save_progress(self, **changes: object) -> None:
        self._progress = replace(self._progress, **changes)
        save_progress(self._home, self._progress)

    def _show(self, **changes: object) -> None:
        self.shown = replace(self.shown, **changes)
