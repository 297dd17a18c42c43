"""The one interface between the shell and everything that home lists."""

from tabletimer.rules import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.choice import Choice
    from tabletimer.rules.clock import Clock
    from tabletimer.rules.play import Play
    from tabletimer.saving.record import Reader
    from tabletimer.ui.canvas import Canvas


class Activity:
    """Methods that return a str return one of rules.events."""

    name = ""  # of its screens and its save; a game's is that of its folder
    layout = 1  # raise it when `snapshot` changes; `restore` finds a save's in `reader.layout`
    tunes: dict[str, tuple[int, ...]] = {}  # for events of its own
    pending_notice = ""  # the key of a notice that the shell is to show
    pending_sound = ""  # an event that `advance` wants to be heard

    # What is on screen. The picture and the scenario status both come from these.

    def screen(self) -> str:
        return self.name

    def choice(self) -> "Choice | None":
        play = self.shown_play()
        return play.open_choice() if play else None

    def shown_play(self) -> "Play | None":
        return None

    def clock(self) -> "Clock | None":
        play = self.shown_play()
        return play.clock() if play else None

    def details(self) -> dict[str, object]:
        """What scenarios can expect here, beside the screen, clock and choice."""
        play = self.shown_play()
        return play.status() if play else {}

    def in_progress(self) -> bool:
        """Whether there is something to come back to."""
        return False

    def options(self) -> dict[str, str]:
        """The settings that this activity puts into effect."""
        return {}

    def draw(self, canvas: "Canvas") -> None:
        raise NotImplementedError

    # Buttons and time

    def open(self) -> None:
        """Chosen on home."""

    def leave(self) -> str:
        return events.NOTHING

    def go(self) -> str:
        raise NotImplementedError

    def hold_target(self) -> object:
        """The timer or setup that holding GO would finish, if any."""
        play = self.shown_play()
        return play.hold_target() if play else None

    def hold_text(self, target: object) -> str:
        """The key of what a hold that began on `target` will do. Empty if it will do nothing."""
        play = self.shown_play()
        if target is not self.hold_target():
            return ""
        return play.hold_text if play else "hold.finish"

    def hold_go(self, target: object) -> str:
        return self.finish()

    def go_released(self) -> str:
        play = self.shown_play()
        return play.go_released() if play else events.NOTHING

    def finish(self) -> str:
        play = self.shown_play()
        return play.end_early() if play else events.NOTHING

    def adjust(self, direction: int) -> str:
        play, choice = self.shown_play(), self.choice()
        if play:
            return play.adjust(direction)
        return choice.step(direction) if choice else events.NOTHING

    def time_up(self) -> None:
        play = self.shown_play()
        if play:
            play.time_up()

    def back(self) -> str:
        return events.LEAVE

    def watch(self, button: str, down: bool) -> bool:
        """Told of every press and release, whatever it means. Returns whether the picture changed."""
        return False

    def advance(self, elapsed_ms: int) -> bool:
        """Told of all time on screen, clock or no clock. Returns whether the picture changed."""
        return False

    # Saving

    def snapshot(self) -> list[int]:
        raise NotImplementedError

    def restore(self, reader: "Reader") -> None:
        """Read a snapshot onto a new instance, or raise ValueError."""
        raise NotImplementedError

    def shorten_save(self, excess_bytes: int) -> bool:
        """The snapshot is too long. Returns whether there was something that it could do without."""
        return False

    def drop_play(self) -> None:
        """Forget the play, and keep the rest."""

    def erase(self) -> None:
        self.drop_play()
