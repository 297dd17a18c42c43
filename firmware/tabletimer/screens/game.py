"""What every game shares around its play: which screen is shown, what the buttons do there, and saving."""

from micropython import const

from tabletimer.rules import events, setup
from tabletimer.rules.choice import Menu
from tabletimer.rules.setup import Setup
from tabletimer.rules.sitting import Sitting
from tabletimer.saving.record import require
from tabletimer.screens import resume
from tabletimer.screens.activity import Activity
from tabletimer.screens.questions import draw_question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tabletimer.rules.choice import Choice
    from tabletimer.rules.play import Play
    from tabletimer.saving.record import Reader
    from tabletimer.ui.canvas import Canvas

_AWAY = const("away")
_RESUME = const("resume")
_SETUP = const("setup")
_CORRECT = const("correct")
_SHEET = const("sheet")
_RECENT = const("recent")
_PLAY = const("play")
_MOST_EARLIER_SETUPS = const(4)
_BYTES_PER_STEP = const(4)  # the least that a remembered step takes in a save


class Game(Activity):
    """A game gives `new_play` and `draw_play`, and `questions` if it has a setup."""

    questions: "Sequence[setup.Question]" = ()
    in_version_1: "Sequence[str] | None" = None  # see setup.read_answers
    keeps_recent = False  # whether earlier setups are offered again, each in the words of `describe_setup`

    def __init__(self) -> None:
        self.answers = setup.defaults(self.questions)  # of the last completed setup
        self._earlier_setups: list[dict[str, int]] = []  # newest first
        self._sitting: Sitting | None = None
        self._mode = _AWAY
        self._resume: Menu | None = None  # in _RESUME
        self._setup: Setup | None = None  # the questions on screen, in _SETUP and _CORRECT
        self._open_page: Activity | None = None  # in _SHEET and _RECENT
        self._correction: Setup | None = None  # the one just made, until the next press

    # For each game

    def new_play(self) -> "Play":
        """From `answers`."""
        raise NotImplementedError

    def draw_play(self, canvas: "Canvas", play: "Play") -> None:
        raise NotImplementedError

    def draw_setup(self, canvas: "Canvas", asking: Setup) -> None:
        draw_question(canvas, self.screen(), asking)

    def describe_setup(self, canvas: "Canvas", answers: dict[str, int]) -> str:
        """In one short line."""
        raise NotImplementedError

    def next_answers(self) -> dict[str, int]:
        """What the next setup starts on."""
        return self.answers

    def on_setup_answer(self, asking: Setup) -> None:
        """GO has confirmed a question of the setup."""

    def on_show_play(self) -> None:
        """A play is coming on screen. A big game can import its pictures now, and not when it is opened."""

    def record_result(self, play: "Play") -> None:
        """A finished play is being closed."""

    # What is on screen

    def screen(self) -> str:
        if self._setup:
            return (_CORRECT if self._mode == _CORRECT else self.name) + "." + self._setup.question.name
        play = self.shown_play()
        return (
            self.name + "." + play.step if play else self._open_page.screen() if self._open_page else _RESUME
        )

    def choice(self) -> "Choice | None":
        if self._setup:
            return self._setup.choice
        play = self.shown_play()
        return play.open_choice() if play else self._open_page.choice() if self._open_page else self._resume

    def details(self) -> dict[str, object]:
        if self._setup and self._mode == _SETUP:
            return {"setup": self._setup.question.name}
        return self._open_page.details() if self._open_page else super().details()

    def kept_play(self) -> "Play | None":
        """Whether or not it is on screen, or finished."""
        return self._sitting.play if self._sitting else None

    def shown_play(self) -> "Play | None":
        return self._sitting.play if self._sitting and self._mode == _PLAY else None

    def in_progress(self) -> bool:
        return self._sitting is not None and not self._sitting.finished()

    def draw(self, canvas: "Canvas") -> None:
        play = self.shown_play()
        if play:
            canvas.hint = canvas.hint or self._hint_for_play(canvas, play)
            self.draw_play(canvas, play)
        elif self._setup:
            self.draw_setup(canvas, self._setup)
        elif self._open_page:
            self._open_page.draw(canvas)
        elif self._resume:
            resume.draw_resume(canvas, self._resume, not self.in_progress())

    def _hint_for_play(self, canvas: "Canvas", play: "Play") -> str:
        """What matters more than the step's own hint, if anything."""
        if self._correction:
            return resume.describe_changes(canvas, self._correction)
        if self._can_put_back():
            return canvas.say("put_back.timer.hint" if play.countdown else "put_back.hint")
        if self._sitting and self._sitting.result_is_final():
            return canvas.say("result.final.hint")
        return ""

    # Buttons and time

    def open(self) -> None:
        if self._sitting:
            self._switch(_RESUME)
            self._resume = resume.resume_menu(self._sitting.play, bool(self._earlier_setups))
        else:
            self._open_setup()

    def leave(self) -> str:
        self._note_press()
        self._switch(_AWAY)
        play = self.kept_play()
        return play.pause_for_home() if play else events.NOTHING

    def go(self) -> str:
        self._note_press()
        choice = self.choice()
        return events.CLICK if choice and choice.next_place() else self._confirm_screen()

    def adjust(self, direction: int) -> str:
        had_news = self._note_press()
        if self._sitting and self._mode == _PLAY:
            return self._sitting.history.adjust(direction) or (events.SECOND if had_news else events.NOTHING)
        return super().adjust(direction)

    def back(self) -> str:
        self._correction = None
        choice, sitting = self.choice(), self._sitting
        just_joined = self._mode == _PLAY and sitting and sitting.before_join
        if choice and not just_joined and choice.previous_place():
            return events.UNDO
        if sitting and self._mode == _PLAY:
            event = sitting.back()
        else:
            asking = self._setup or self._open_page
            event = asking.back() if asking else events.LEAVE
        return self._step_out() if event == events.LEAVE else event

    def time_up(self) -> None:
        if self._sitting and self._mode == _PLAY:
            self._sitting.history.time_up()

    def hold_target(self) -> object:
        if self._sitting and self._can_put_back():
            return self._sitting.history
        choice = self.choice()
        if choice and choice.place_value and self._mode != _SETUP:
            return choice if choice.place_value > 1 else None
        return self._setup or super().hold_target()

    def hold_text(self, target: object) -> str:
        choice, sitting = self.choice(), self._sitting
        if sitting and target is sitting.history:
            return "hold.put_back" if self._mode == _PLAY and sitting.history.has_more_to_put_back() else ""
        if choice and choice.place_value and target is choice:
            return "hold.confirm"
        return "hold.accept" if target is self._setup else super().hold_text(target)

    def hold_go(self, target: object) -> str:
        if self._sitting and target is self._sitting.history:
            return self._sitting.history.put_back()
        return self._confirm_screen() if self.hold_text(target) == "hold.confirm" else self.finish()

    def finish(self) -> str:
        if self._setup:
            return self._answered(self._setup, self._setup.accept_rest())
        return self._sitting.history.end_early() if self._sitting else events.NOTHING

    # Saving

    def snapshot(self) -> list[int]:
        numbers = setup.write_answers(self.questions, self.answers) + [len(self._earlier_setups)]
        for answers in self._earlier_setups:
            numbers += setup.write_answers(self.questions, answers, self.answers)
        if not self._sitting:
            return numbers + [0]
        return numbers + [1, int(self._mode == _PLAY)] + self._sitting.snapshot()

    def restore(self, reader: "Reader") -> None:
        replaced: list[str] = []
        self.answers = setup.read_answers(self.questions, reader, self.in_version_1, replaced=replaced)
        for _ in range(reader.between(0, _MOST_EARLIER_SETUPS) if reader.version > 2 else 0):
            earlier = setup.read_answers(self.questions, reader, base=self.answers, replaced=[])
            self._earlier_setups.append(earlier)
        if reader.flag():
            if replaced:
                self._play_has_lost_answers()
            self._switch(_PLAY if reader.flag() else _AWAY)
            sitting = Sitting(self.new_play, self.layout)
            sitting.restore(reader)
            self._sitting = sitting

    def shorten_save(self, excess_bytes: int) -> bool:
        return self._sitting is not None and self._sitting.history.shorten(
            excess_bytes // _BYTES_PER_STEP + 1
        )

    def drop_play(self) -> None:
        self._sitting = None
        self._earlier_setups = []
        self._switch(_AWAY)

    def _play_has_lost_answers(self) -> None:
        """The saved play was started with an answer that is no longer offered."""
        require(False)

    # From screen to screen

    def _switch(self, mode: str, asking: Setup | None = None, page: Activity | None = None) -> None:
        if mode == _PLAY:
            self.on_show_play()
        self._mode, self._setup, self._open_page = mode, asking, page
        self._resume = self._correction = None

    def _note_press(self) -> bool:
        """Of any button but BACK. Returns whether that took news off the screen."""
        if self._sitting:
            self._sitting.settle_join()
        correction, self._correction = self._correction, None
        return correction is not None

    def _can_put_back(self) -> bool:
        sitting = self._sitting
        if not sitting or self._mode != _PLAY or sitting.play.timing():
            return False
        return sitting.history.can_put_back()

    def _confirm_screen(self) -> str:
        if self._setup:
            return self._answered(self._setup, self._setup.confirm())
        if self._open_page:
            return self._open_page.go()
        assert self._sitting
        if self._resume:
            self._resume_with(self._resume.label(), self._sitting)
        elif self._sitting.finished():
            self._open_setup()
        else:
            return self._sitting.history.go()
        return events.CONFIRM

    def _step_out(self) -> str:
        """BACK on the first screen of the play, of a setup, of the sheet or of the recent setups."""
        mode = self._mode
        if mode == _PLAY and self._has_setup():
            self._open_setup(at_end=True)
        elif mode == _SHEET or (mode == _SETUP and self._sitting and self._sitting.finished()):
            self._switch(_PLAY)
        elif mode == _RECENT:
            self.open()
        else:
            return events.LEAVE
        return events.UNDO

    def _has_setup(self) -> bool:
        return any(question.asked(self.answers) for question in self.questions)

    def _open_setup(self, at_end: bool = False) -> None:
        if self._has_setup():
            self._switch(_SETUP, Setup(self.questions, self.next_answers(), at_end))
        else:
            self._start_play_with(self.answers)

    def _resume_with(self, option: str, sitting: Sitting) -> None:
        # Few evenings need the sheet or the recent setups, so their code is loaded only when they are chosen.
        if option == "sheet":
            from tabletimer.screens.sheet import Sheet

            self._switch(_SHEET, page=Sheet(sitting))
        elif option == "recent":
            from tabletimer.screens.recent import Recent

            setups = [self.answers] + self._earlier_setups
            self._switch(_RECENT, page=Recent(setups, self.describe_setup, self._start_play_with))
        elif option == "correct":
            counters = sitting.play.counters()
            self._switch(_CORRECT, Setup(counters, setup.defaults(counters)))
        elif option == "new":
            self._open_setup()
        else:
            if option == "join":
                sitting.join()
            elif option == "end":
                sitting.end()
            self._switch(_PLAY)

    def _answered(self, asking: Setup, event: str) -> str:
        if self._mode == _SETUP:
            self.on_setup_answer(asking)
            if asking.complete:
                self._start_play_with(asking.answers)
        elif asking.complete and self._sitting:
            self._switch(_PLAY)
            if asking.answers != setup.defaults(self._sitting.play.counters()):
                self._sitting.correct(asking.answers)
                self._correction = asking
        return event

    def _start_play_with(self, answers: dict[str, int]) -> None:
        if self.keeps_recent and self._sitting:
            setups = [self.answers] + self._earlier_setups
            others = [each for each in setups if not setup.same_answers(self.questions, each, answers)]
            self._earlier_setups = others[:_MOST_EARLIER_SETUPS]
        self._close_result()
        self.answers = answers
        self._sitting = Sitting(self.new_play, self.layout)
        self._switch(_PLAY)

    def _close_result(self) -> None:
        if self._sitting and self._sitting.finished():
            self.record_result(self._sitting.play)
            self._sitting = None
