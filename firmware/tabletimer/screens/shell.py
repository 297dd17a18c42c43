"""Routes buttons and time to the activity on screen, under the rules that hold everywhere."""

from micropython import const

from tabletimer.rules import events
from tabletimer.rules.countdown import OVER
from tabletimer.rules.keypad import BACK, GO, PLUS, Keypad
from tabletimer.ui import icons, widgets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tabletimer.rules.countdown import Countdown
    from tabletimer.screens.activity import Activity
    from tabletimer.shelf import Shelf
    from tabletimer.ui.canvas import Canvas

_DOUBLE_TAP_MS = const(400)
# A running timer is saved at 1, 4, 7, ... seconds left: never more than 5 s before a cut.
_CHECKPOINT_S = const(3)


class Shell:
    def __init__(self, shelf: "Shelf", sound: "Callable[[str], None]") -> None:
        """`sound` is given every event."""
        self._shelf = shelf
        self._home = shelf.home
        self._save = shelf.saver.note
        self._sound = sound
        self._keypad = Keypad()
        self._go_guard_ms = -_DOUBLE_TAP_MS  # runs on below zero, for taps that are seen late
        self._go_was_in_play = False
        self._finishable: object = None  # what was on screen when GO went down
        self.notice = ""  # a message that covers the screen until a button is pressed
        self.changed = True
        self.ticking: Countdown | None = None  # the countdown on screen, while it runs or rings
        self.activity: Activity = shelf.current if shelf.current.shown_play() else shelf.home

    def advance(self, elapsed_ms: int) -> None:
        if self.ticking:
            event = self.ticking.advance(elapsed_ms)
            if event:
                self._on_clock(self.ticking, event)
        if self._go_guard_ms > -_DOUBLE_TAP_MS:
            self._go_guard_ms -= elapsed_ms
        if self._keypad.live:
            button = self._keypad.advance(elapsed_ms)
            if button:
                self._on_hold(button)

    def press(self, button: str, unseen_ms: int, gone: bool) -> None:
        """The button went down at some time in the last `unseen_ms`; if `gone`, it is up again already."""
        self._watch(button, True)
        self._keypad.mute()
        if self.notice:
            self.notice = ""
        elif self.ticking and self.ticking.state == OVER:
            # A late slap confirms nothing, but a word found on the buzzer counts.
            if button != GO and button != BACK:
                self._adjust(button)
        elif button != GO:
            self._keypad.press(button, unseen_ms)
            if button != BACK:
                self._adjust(button)
        elif not self._is_second_tap(unseen_ms // 2 if gone else 0):
            self._keypad.press(button, unseen_ms)
            # From the earliest that it can have been, so that a stall never costs the next press.
            self._go_guard_ms = _DOUBLE_TAP_MS - unseen_ms
            self._go_was_in_play = self.activity.shown_play() is not None
            self._go()

    def release(self, button: str) -> None:
        self._watch(button, False)
        if self._keypad.release(button) and button == BACK:
            self._settle(self.activity.back(), more_soon=True)

    def draw(self, canvas: "Canvas") -> None:
        self.changed = False
        canvas.fill(0)
        if self.notice:
            widgets.message(canvas, self.notice, icons.WARNING)
            widgets.hints(canvas, "notice.hint")
        else:
            self.activity.draw(canvas)

    def status(self) -> dict[str, object]:
        if self.notice:
            return {"screen": self.notice, "clock": "none"}
        activity = self.activity
        status = activity.details()
        status["screen"] = activity.screen()
        countdown, choice = activity.countdown(), activity.choice()
        status["clock"] = countdown.state if countdown else "none"
        if countdown:
            status["seconds"] = countdown.seconds()
        if choice:
            status["choice"] = choice.label()
        return status

    def _is_second_tap(self, likely_age_ms: int) -> bool:
        in_play = self._go_was_in_play or self.activity.shown_play() is not None
        return in_play and self._go_guard_ms + likely_age_ms > 0

    def _watch(self, button: str, down: bool) -> None:
        if self.activity.watch(button, down) or self.notice:
            self.changed = True

    def _go(self) -> None:
        self._finishable = self.activity.finishable()
        if self.activity is self._home:
            self._sound(events.CONFIRM)  # at once, since loading an activity takes a moment
            self.activity = self._shelf.take(self._home.pick())
            self.activity.open()
            self._save(self._home.name, False)
            self._settle(events.CONFIRM)
        else:
            self._settle(self.activity.go())

    def _adjust(self, button: str) -> None:
        self._settle(self.activity.adjust(1 if button == PLUS else -1), more_soon=True)

    def _on_hold(self, button: str) -> None:
        if button == BACK:
            self._settle(events.LEAVE)
        elif button == GO:
            if self._finishable and self._finishable is self.activity.finishable():
                self._settle(self.activity.finish())
        else:
            choice = self.activity.choice()
            if choice and choice.repeats:
                self._adjust(button)

    def _on_clock(self, countdown: "Countdown", event: str) -> None:
        if event == events.TIME_UP:
            play = self.activity.shown_play()
            assert play
            play.time_up()
            self._settle(event)
            return
        self._sound(event)
        self.changed = True
        if event == events.ALARM:
            self._keypad.mute()
        elif countdown.seconds() % _CHECKPOINT_S == 1:
            self._save(self.activity.name, False)

    def _settle(self, event: str, more_soon: bool = False) -> None:
        """Sound, redraw and save what an activity just did."""
        if not event:
            return
        activity = self.activity
        if event == events.LEAVE:
            if activity is self._home:
                return
            event = activity.leave() or events.UNDO
            self._shelf.note_progress()
            self.activity = self._home
        elif event == events.ERASE:
            event = events.CONFIRM
            self._shelf.erase_others()
        self._shelf.options.update(activity.options())
        self._sound(event)
        self.changed = True
        countdown = self.activity.countdown()
        self.ticking = countdown if countdown and countdown.ticking else None
        # Counting on a running timer waits for the checkpoint, so no write gets in its way.
        if not (self.ticking and more_soon):
            self._save(activity.name, more_soon)
