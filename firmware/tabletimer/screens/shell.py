"""Routes buttons and time to the activity on screen, under the rules that hold everywhere."""

from micropython import const

from tabletimer.rules import events
from tabletimer.rules.clock import OVER
from tabletimer.screens.keypad import BACK, GO, HOLD_STAGES, PLUS, Keypad
from tabletimer.ui import widgets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.clock import Clock
    from tabletimer.screens.activity import Activity
    from tabletimer.system.shelf import Shelf
    from tabletimer.system.sounds import Sounds
    from tabletimer.ui.canvas import Canvas
    from tabletimer.ui.strings import Strings

_DOUBLE_TAP_MS = const(400)
_MENU_DOUBLE_TAP_MS = const(250)
_LONGEST_TAP_MS = const(400)  # while something can be put back, a GO that is down for longer is no tap
_HINT_MS = const(3000)  # for each line of a hint
_HINT_ROUNDS = const(2)  # after so many, the picture stays still
_SLOW_REPEATS = const(10)
_STALE_MS = const(1000)  # a cue that is later than this, as on a phone that slept, stays silent


class Shell:
    def __init__(self, shelf: "Shelf", activity: "Activity", sounds: "Sounds", strings: "Strings") -> None:
        self._shelf = shelf
        self._home = shelf.home
        self._saver = shelf.saver
        self.options = shelf.options  # the settings in effect, with any value that is being tried
        self._sounds = sounds
        self._strings = strings
        self.keypad = Keypad()
        self._since_go_ms = 2 * _DOUBLE_TAP_MS  # it runs on so far, for taps that are seen late
        self._go_was_in_play = False
        self._go_waits = False  # for its release, because holding it would put something back
        self._hint_turn = self._hint_in_ms = 0  # which line is shown, and when the next one is
        self._hold_target: object = None  # what was on screen when GO went down
        self._hold_stage = 0  # of the progress that is on screen
        self._since_event_ms = 0
        self.notice = ""  # a message that covers the screen until a button is pressed
        self.ticking: Clock | None = None  # the clock on screen, while it runs or rings
        self.activity = activity
        self.refresh()

    def advance(self, elapsed_ms: int) -> int:
        """Lets time pass, or goes back to the first edge of a press. Returns by how much it did."""
        if elapsed_ms < 0 and self.ticking:
            elapsed_ms = max(elapsed_ms, -self._since_event_ms)
        self.pass_off_the_clock(elapsed_ms)
        left_ms = elapsed_ms
        while left_ms:
            left_ms -= self._advance_one_event(left_ms)
        return elapsed_ms

    def pass_off_the_clock(self, elapsed_ms: int) -> None:
        """Lets time pass for the buttons alone."""
        if self._since_go_ms < 2 * _DOUBLE_TAP_MS:
            self._since_go_ms += elapsed_ms
        if self._hint_in_ms > 0:
            self._hint_in_ms -= elapsed_ms
            if self._hint_in_ms <= 0:
                self._hint_turn += 1
                self.changed = True

    def press(self, button: str, doubt_ms: int) -> None:
        """The button went down now. If a stall hid that, it may have been `doubt_ms` sooner or later."""
        self.watch(button, True)
        self.keypad.mute()
        if self.notice:
            self.show_notice("")
        elif self.ticking and self.ticking.state == OVER:
            # GO and BACK are ignored during the alarm, so a late press can't confirm the next screen.
            # A word that was found at the last moment still counts.
            if button != GO and button != BACK:
                self._adjust(button)
        elif button != GO:
            self.keypad.press(button, 2 * doubt_ms)
            if button != BACK:
                self._adjust(button)
        else:
            self._go(doubt_ms)

    def hold(self, held_ms: int) -> None:
        button = self.keypad.live and self.keypad.hold(held_ms)
        if button == BACK:
            self._settle(events.LEAVE)
        elif button == GO:
            if self._go_waits:
                self._settle(self.activity.put_back())
            elif self._hold_target and self.activity.hold_text(self._hold_target):
                self._settle(self.activity.finish())
        elif button:
            choice = self.activity.choice()
            if choice and choice.repeats:
                self._adjust(button, choice.fast_step if self.keypad.repeats > _SLOW_REPEATS else 1)
        self._follow_hold()

    def release(self, button: str) -> None:
        self.watch(button, False)
        if button == GO:
            self._hold_target = None
        if self.keypad.release(button):
            if button == BACK:
                self._settle(self.activity.back(), more_soon=True)
            elif button == GO and not self._go_waits:
                self._settle(self.activity.go_released())
            elif button == GO and self.keypad.held_ms <= _LONGEST_TAP_MS:
                self._settle(self.activity.go())
        self._follow_hold()

    def watch(self, button: str, down: bool) -> None:
        if self.activity.watch(button, down) or self.notice:
            self.changed = True

    def double_tap_left_ms(self) -> int:
        """For this long, another GO is ignored as the second half of a double tap."""
        activity = self.activity
        in_play = (self._go_was_in_play or activity.in_play()) and not activity.go_is_quick()
        return (_DOUBLE_TAP_MS if in_play else _MENU_DOUBLE_TAP_MS) - self._since_go_ms

    def shows_home(self) -> bool:
        return self.activity is self._home and not self.notice

    def show_notice(self, notice: str) -> None:
        self.notice = notice
        self.refresh()

    def after_save(self) -> None:
        """The activity may be waiting for that."""
        if self.activity.advance(0):
            self._on_activity_change()

    def recover(self, error: Exception) -> bool:
        """Goes home if an activity can be to blame, and says whether it did."""
        if not self._shelf.current:
            return False
        self._sounds.hush()
        self.keypad.mute()
        self.activity, self._hold_target = self._home, None
        self._shelf.fail(error)
        self.refresh()
        return True

    def refresh(self) -> None:
        """Catch up with whatever changed, and load the strings for it."""
        shelf, saver, strings, activity = self._shelf, self._saver, self._strings, self.activity
        if shelf.found_broken or saver.found_damage:
            self.notice = "notice.broken" if shelf.found_broken else "notice.damaged"
            shelf.found_broken = saver.found_damage = False
        elif activity.pending_notice:
            self.notice, activity.pending_notice = activity.pending_notice, ""
        language = self.options["language"]
        if language != strings.language:
            self._sounds.hush()
        name = "notice" if self.notice else "" if activity is self._home else activity.name
        strings.use(language, name, activity.in_play())
        clock = activity.clock()
        self.ticking = clock if clock and clock.ticking else None
        self._since_event_ms = 0
        self.changed = True

    def draw(self, canvas: "Canvas") -> None:
        self.changed = False
        canvas.fill(0)
        canvas.hint = held = self._hold_text()  # so that no screen gives a hint of its own
        if self.notice:
            widgets.message(canvas, self.notice)
            widgets.hints(canvas, "notice.hint")
        else:
            self.activity.draw(canvas)
        hint = canvas.say(held) if held else self._hint_line(canvas)
        if hint:
            widgets.draw_hint(canvas, hint, bool(held) or hint not in canvas.hint)
        if held:
            widgets.hold_bar(canvas, self.keypad.hold_stage(), HOLD_STAGES)

    def status(self) -> dict[str, object]:
        if self.notice:
            return {"screen": self.notice, "clock": "none"}
        activity = self.activity
        status = activity.details()
        status["screen"] = activity.screen()
        clock, choice = activity.clock(), activity.choice()
        status["clock"] = clock.state if clock else "none"
        if clock:
            status["seconds"] = clock.seconds()
        if choice:
            status["choice"] = choice.label()
            if choice.place_value:
                status["place"] = choice.place_value
        return status

    def _hint_line(self, canvas: "Canvas") -> str:
        """Any news and the hint's lines take turns for a while. Then the first line of the hint stays."""
        news = "" if self.notice else self.activity.news(canvas)
        lines = (news + "|" + canvas.hint if news else canvas.hint).split("|")
        if len(lines) > 1 and self._hint_turn < _HINT_ROUNDS * len(lines):
            self._hint_in_ms = self._hint_in_ms if self._hint_in_ms > 0 else _HINT_MS
            return lines[self._hint_turn % len(lines)]
        return canvas.hint.partition("|")[0]

    def _hold_text(self) -> str:
        """The key of what the button that is being held is about to do, if anything."""
        if not self.keypad.hold_stage() or self.notice or self.activity is self._home:
            return ""
        if self.keypad.live == BACK:
            return "hold.home"
        if self._go_waits:
            return "hold.put_back"
        return self.activity.hold_text(self._hold_target) if self._hold_target else ""

    def _follow_hold(self) -> None:
        stage = self.keypad.hold_stage()
        if stage != self._hold_stage and (self._hold_stage or self._hold_text()):
            self._hold_stage = stage
            self.changed = True

    def _advance_one_event(self, most_ms: int) -> int:
        """Lets time pass, but no further than the clock's next event. Returns by how much."""
        clock = self.ticking
        piece_ms = clock.due_ms if clock and most_ms > clock.due_ms > 0 else most_ms
        event = clock.advance(piece_ms) if clock else events.NOTHING
        if self.activity.advance(piece_ms):
            self._on_activity_change()
        if clock:
            self._since_event_ms += piece_ms
            self._saver.note_clock(self.activity.name, piece_ms)
            if event:
                self._on_clock(clock, event, most_ms - piece_ms)
        return piece_ms

    def _on_activity_change(self) -> None:
        """Apart from its caller, whose frame would otherwise be too large for the stack and take heap."""
        activity = self.activity
        self.changed = True
        self._sounds.play(activity.pending_sound, activity.tunes)
        activity.pending_sound = events.NOTHING

    def _go(self, doubt_ms: int) -> None:
        activity = self.activity
        if self.double_tap_left_ms() > doubt_ms:
            return
        if not activity.go_is_quick():
            # From the earliest that it can have been, so that a stall never costs the next press.
            self._since_go_ms, self._go_was_in_play = doubt_ms, activity.in_play()
        self.keypad.press(GO, 2 * doubt_ms)
        self._go_waits, self._hold_target = activity.can_put_back(), activity.hold_target()
        if not self._go_waits:
            self._settle(self._open() if activity is self._home else activity.go())

    def _open(self) -> str:
        self._sounds.hush()  # or its note would drone all through the loading
        activity = self._shelf.take(self._home.pick())
        self._saver.note(self._home.name)
        if not activity:
            return events.REFUSE
        activity.open()
        self.activity = activity
        return events.CONFIRM

    def _adjust(self, button: str, size: int = 1) -> None:
        self._settle(self.activity.adjust(size if button == PLUS else -size), more_soon=True)

    def _on_clock(self, clock: "Clock", event: str, late_ms: int) -> None:
        activity = self.activity
        sound = events.ALARM if event == events.ROLL_OVER else event
        if late_ms <= _STALE_MS:
            self._sounds.play(sound, activity.tunes)
        if event == events.TIME_UP or event == events.ROLL_OVER:
            activity.time_up()
            self._hint_turn = self._hint_in_ms = 0
        self.refresh()
        if sound == events.ALARM:
            self.keypad.mute()
        if not self.ticking:
            self._saver.note(activity.name)
        elif event == events.TICK and clock.seconds() == 1:
            # Now, so that no save falls due while the alarm sounds.
            self._saver.note(activity.name)
            self._saver.hurry()

    def _settle(self, event: str, more_soon: bool = False) -> None:
        """Obey or sound, then redraw and save, what an activity just did."""
        activity = self.activity
        if not event or (event == events.LEAVE and activity is self._home):
            return
        sound, self._hint_turn, self._hint_in_ms = event, 0, 0
        if event == events.LEAVE:
            sound = activity.leave() or events.UNDO
            self._saver.in_progress[activity.name] = activity.in_progress()
            self.activity = self._home
        if self._hold_target and not self.activity.hold_text(self._hold_target):
            self._hold_target = None  # or it would keep a page in memory beside the next
        self.options.update(activity.options())
        self.refresh()
        if self._sounds.alarm_playing() and not (self.ticking and self.ticking.ringing()):
            self._sounds.hush()
        self._sounds.play(sound, activity.tunes)
        # Counting on a running timer waits for the clock's next save, so that few writes get in its way.
        if not (self.ticking and more_soon):
            self._saver.note(activity.name, more_soon)
