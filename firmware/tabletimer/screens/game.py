"""What every game shares around its play: the setup, the menu, earlier plays, and saving."""

from micropython import const

from tabletimer.overlay import borrow
from tabletimer.rules import events
from tabletimer.rules.question import defaults, read_answers, write_answers
from tabletimer.saving import record
from tabletimer.screens.activity import Activity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tabletimer.rules.choice import Choice
    from tabletimer.rules.clock import Clock
    from tabletimer.rules.question import Question
    from tabletimer.rules.setup import Setup
    from tabletimer.saving.record import Reader, Saved
    from tabletimer.ui.canvas import Canvas

MOST_EARLIER_SETUPS = const(4)
_MOST_EARLIER_PLAYS = const(20)
PLAY = "continue"  # the menu's name for it
# Whether a play's result is still to be recorded. That of a copy is, only if a new play replaces it.
OWN = const(0)
_COPY = const(1)
_RECORDED = const(2)


class Game(Activity):
    """A game gives `new_play` and `draw_play`, and `questions` if it has a setup."""

    questions: "Sequence[Question]" = ()
    in_version_1: "Sequence[str] | None" = None  # see saving/old_saves.py
    keeps_recent = False  # whether earlier setups are offered again, each in the words of `describe_setup`
    kit_is_script = False

    def __init__(self) -> None:
        self.answers = defaults(self.questions)  # of the present play
        # The kit's own names start with `kit_`, which leaves the plain ones to a game.
        self.kit_setups: list[dict[str, int]] = []  # the earlier ones, newest first
        self.kit_plays = []
        self.kit_sitting: Any = None  # a Sitting, or a ScriptPlay
        self.kit_news: Any = None  # until the next press: a function of the canvas, and then its text
        self.kit_standing = OWN
        self._shows_play = False
        self._page: Any = None  # an Activity that is shown in place of the play
        self._page_exit = ""  # where BACK leads from it: to home, to PLAY, or to that option of the menu
        self.kit_asking: Setup | None = None  # the setup on that page
        self.kit_borrowed: dict[str, Any] = {}

    # For each game

    def new_play(self) -> "Any":
        """From `answers`."""
        raise NotImplementedError

    def draw_play(self, canvas: "Canvas", play: "Any") -> None:
        raise NotImplementedError

    def draw_setup(self, canvas: "Canvas", asking: "Setup") -> None:
        self._page.draw(canvas)

    def describe_setup(self, canvas: "Canvas", answers: dict[str, int]) -> str:
        """In one short line."""
        raise NotImplementedError

    def describe_play(self, canvas: "Canvas", play: "Any") -> str:
        """An earlier play that has no totals."""
        return ""

    def next_answers(self) -> dict[str, int]:
        """What the next setup starts on."""
        return self.answers

    def on_setup_answer(self, asking: "Setup") -> None:
        """GO has confirmed a question of the setup."""

    def on_show_play(self) -> None:
        """A play is coming on screen. A big game can import its pictures now, and not when it is opened."""

    def record_result(self, play: "Any") -> None:
        """A finished play is being closed."""

    # What is on screen

    def kept_play(self) -> "Any":
        """Whether or not it is on screen, or finished."""
        return self.kit_sitting.play if self.kit_sitting else None

    def shown_play(self) -> "Any":
        return self.kit_sitting.play if self._shows_play else None

    def screen(self) -> str:
        return self.name + "." + self.shown_play().step if self._shows_play else self._page.screen()  # type: ignore[no-any-return]

    def choice(self) -> "Choice | None":
        return self.shown_play().open_choice() if self._shows_play else self._page and self._page.choice()  # type: ignore[no-any-return]

    def clock(self) -> "Clock | None":
        return self.shown_play().clock() if self._shows_play else None

    def details(self) -> dict[str, object]:
        return self.shown_play().status() if self._shows_play else self._page.details()  # type: ignore[no-any-return]

    def in_play(self) -> bool:
        return self._shows_play

    def comes_back(self) -> bool:
        """A setup does once it has an answer. So only looking at a game writes nothing."""
        return self._shows_play or bool(self.kit_asking and self.kit_asking.index)

    def in_progress(self) -> bool:
        return self.kit_sitting is not None and not self.kit_sitting.finished()

    def draw(self, canvas: "Canvas") -> None:
        self.news(canvas)  # as a text, it no longer keeps a page's code in memory
        choice = self.choice()
        if self.kit_asking:
            self.draw_setup(canvas, self.kit_asking)
        elif self._page:
            self._page.draw(canvas)
        else:
            self.draw_play(canvas, self.shown_play())
            canvas.hint = self._true_hint(canvas, choice)
        if choice and len(choice.values) < 2:  # so ± does nothing
            canvas.hint = "|".join(
                [line[line.find("Ⓖ") * ("±" in line) :] for line in canvas.hint.split("|")]
            )

    def news(self, canvas: "Canvas") -> str:
        if callable(self.kit_news):
            self.kit_news = self.kit_news(canvas)
        return self.kit_news or ""

    def _true_hint(self, canvas: "Canvas", choice: "Choice | None") -> str:
        """The step's hint, with what the step can't know: putting back, a refused BACK, and the menu."""
        hint, clock = canvas.hint, self.clock()
        if self.can_put_back():
            kind = (clock.state + ".") if clock else "" if choice else "go."
            hint = canvas.say("put_back." + kind + "hint")
        elif self.kit_sitting.refuses_back():
            hint = "|".join([line.partition("↶")[0] for line in hint.split("|")])
        return hint if not hint or (clock and clock.ticking) else hint + "|" + canvas.say("menu.hint")

    # Buttons and time

    def open(self) -> None:
        if self.kit_sitting or self.kit_plays:
            self.kit_open_menu()
        else:
            self.kit_open_setup()

    def leave(self) -> str:
        self.kit_show(None, shows_play=False)
        return self.kit_sitting.pause_for_home() if self.kit_sitting else events.NOTHING

    def go(self) -> str:
        choice, self.kit_news = self.choice(), None
        return events.CLICK if choice and choice.next_place() else self._confirm()

    def go_is_quick(self) -> bool:
        """Moving to a lower place is harmless."""
        choice = self.choice()
        return self._shows_play and (
            bool(choice and choice.place_value > 1) or self.kit_sitting.go_is_quick()
        )

    def go_released(self) -> str:
        return self.shown_play().go_released() if self._shows_play else events.NOTHING

    def adjust(self, direction: int) -> str:
        had_news, self.kit_news = self.kit_news, None
        event = self.kit_press("adjust", direction)
        return event or (events.SECOND if had_news else events.NOTHING)

    def back(self) -> str:
        choice, self.kit_news = self.choice(), None
        if self._page and choice and choice.previous_place():
            return events.UNDO
        event = self.kit_press("back")
        if event == events.LEAVE and self._page_exit == PLAY:
            self.kit_show(None)
        elif event == events.LEAVE and self._page_exit:
            self.kit_open_menu(self._page_exit)
        elif event == events.LEAVE and self._shows_play and self.kit_has_setup():
            self.kit_open_setup(-1)
        else:
            return event
        return events.UNDO

    def time_up(self) -> None:
        self.kit_press("time_up")

    def hold_target(self) -> object:
        choice = self.choice()
        if choice and choice.place_value and not self.kit_asking:
            return choice if choice.place_value > 1 else None
        return (self._page or self.shown_play()).hold_target()

    def hold_text(self, target: object) -> str:
        if target is self.choice():
            return "hold.confirm"
        if self._page:
            return "hold.accept" if target is self._page.hold_target() else ""
        return self.shown_play().hold_text if target is self.hold_target() else ""

    def finish(self) -> str:
        choice = self.choice()
        if choice and choice.place_value and not self.kit_asking:
            return self._confirm()
        return self.kit_press("finish" if self._page else "end_early")

    def can_put_back(self) -> bool:
        return self._shows_play and self.kit_sitting.can_put_back()

    def put_back(self) -> str:
        self.kit_news = None
        return self.kit_press("put_back")

    def kit_press(self, action: str, *arguments: int) -> str:
        if self._page:
            return getattr(self._page, action)(*arguments)  # type: ignore[no-any-return]
        return getattr(self.kit_presses(), action)(self.kit_sitting, *arguments)  # type: ignore[no-any-return]

    def _confirm(self) -> str:
        if self._page or not self.kit_sitting.finished():
            return self.kit_press("go")
        self.kit_open_setup()
        return events.CONFIRM

    # From screen to screen

    def kit_show(self, page: Activity | None, page_exit: str = "", shows_play: bool = True) -> None:
        """A page, or else the play."""
        self._shows_play = shows_play and not page
        self._page, self._page_exit, self.kit_asking, self.kit_news = page, page_exit, None, None
        self.kit_borrowed = {}
        if self._shows_play:
            self.on_show_play()

    def kit_borrow(self, name: str) -> "Any":
        """A module for what is on screen. The next page or play needs its memory."""
        if name not in self.kit_borrowed:
            self.kit_borrowed[name] = borrow(name)
        return self.kit_borrowed[name]

    def kit_open_menu(self, option: str = "") -> None:
        self.kit_show(borrow("screens.resume").Resume(self, option))

    def kit_open_setup(self, index: int = 0) -> None:
        borrow("screens.setup").open_setup(self, index)

    def kit_has_setup(self) -> bool:
        return any(question.asked(self.answers) for question in self.questions)

    # Earlier plays

    def kit_close_play(self, for_new_play: bool) -> "Any":
        """Records its result, and puts it onto the list. Returns the news of that."""
        sitting, answers, self.kit_news = self.kit_sitting, dict(self.answers), None
        if sitting:
            sitting.pause_for_home()  # so that a correction that BACK could still take is settled
            if for_new_play or (self.kit_standing != _COPY and sitting.finished()):
                self.kit_record(self.kit_standing == _RECORDED)
                self.kit_standing = _RECORDED if sitting.finished() else self.kit_standing
            if sitting.is_touched():
                self._keep_earlier(answers, self.kit_standing, False, self.kit_write_sitting())
            if sitting.finished():
                self.kit_sitting = None
        return self.kit_news

    def kit_keep_copy(self, snapshot: bytes = b"") -> None:
        self._keep_earlier(
            self.answers, self.kit_standing or _COPY, not snapshot, snapshot or self.kit_write_sitting()
        )

    def _keep_earlier(
        self, answers: dict[str, int], standing: int, is_copy: bool, sitting: "bytes | Saved"
    ) -> None:
        earlier, head = self.saver.earlier(), write_answers(self.questions, answers) + [standing, is_copy]
        number = earlier.add(self.name, self.kit_plays, self.layout, head, sitting)
        self.kit_plays = [number] + self.kit_plays[: _MOST_EARLIER_PLAYS - 1]
        earlier.keep_only(self.name, self.kit_plays)
        self.kit_news = lambda canvas: canvas.say("plays.news")

    # The kind of play. A script's game has its own.

    def kit_new_sitting(self) -> "Any":
        from tabletimer.rules.sitting import Sitting

        return Sitting(self.new_play, self.layout, self.kit_keep_copy)

    def kit_presses(self) -> "Any":
        """What the buttons do: functions that take a sitting first."""
        from tabletimer.rules.sitting import Sitting

        return Sitting

    def kit_write_sitting(self) -> "Saved":
        return self.kit_sitting.snapshot()  # type: ignore[no-any-return]

    def kit_read_sitting(self, reader: "Reader") -> "Any":
        sitting = self.kit_new_sitting()
        sitting.restore(reader)
        return sitting

    def kit_record(self, was_recorded: bool) -> None:
        if self.kit_sitting.finished() and not was_recorded:
            self.record_result(self.kit_sitting.play)

    def kit_lose_answers(self) -> None:
        """The saved play was started with an answer that is no longer offered."""
        record.require(False)

    # Saving

    def snapshot(self) -> "Saved":
        questions, asking = self.questions, self.kit_asking if self.comes_back() else None
        saved: Saved = write_answers(questions, self.answers) + [len(self.kit_setups)]
        for answers in self.kit_setups:
            saved += write_answers(questions, answers, self.answers)
        saved += record.row(self.kit_plays) + [
            self._shows_play,
            asking is not None,
            self.kit_sitting is not None,
        ]
        if self.kit_sitting:
            saved += [self.kit_standing] + self.kit_write_sitting()
        if asking:
            saved += write_answers(questions, asking.answers, self.answers)
            saved += [asking.index, asking.choice.value]
        return saved

    def restore(self, reader: "Reader") -> None:
        if reader.version < record.FORMAT_VERSION:
            from tabletimer.saving.old_saves import restore_game

            restore_game(self, reader)
            return
        questions = self.questions
        replaced: list[str] = []
        self.answers = read_answers(questions, reader, replaced=replaced)
        for _ in range(reader.between(0, MOST_EARLIER_SETUPS)):
            self.kit_setups.append(read_answers(questions, reader, self.answers, []))
        self.kit_plays = reader.any_row()
        shows_play, shows_setup = reader.flag(), reader.flag()
        if reader.flag():
            if replaced:
                self.kit_lose_answers()
            self.kit_standing = reader.between(OWN, _RECORDED)
            self.kit_sitting = self.kit_read_sitting(reader)
            self.kit_show(None, shows_play=shows_play)
        if shows_setup:
            borrow("screens.setup").restore_setup(self, reader)

    def shorten_save(self) -> bool:
        history = getattr(self.kit_sitting, "history", None)
        return bool(history and history.shorten())

    def drop_play(self) -> None:
        self.kit_sitting, self.kit_setups = None, []
        self.kit_show(None, shows_play=False)

    def erase(self) -> None:
        self.drop_play()
        self.kit_plays = []
