"""The one interface between the shell and everything that home lists."""

from tabletimer.rules import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.choice import Choice
    from tabletimer.rules.countdown import Countdown
    from tabletimer.rules.play import Play
    from tabletimer.rules.record import Reader
    from tabletimer.ui.canvas import Canvas


class Activity:
    """Methods that return a str return one of rules.events."""

    name = ""  # names its screens, its strings, its icon and its save

    # What is on screen. The picture and the scenario status both come from these.

    def screen(self) -> str:
        return self.name

    def choice(self) -> "Choice | None":
        return None

    def shown_play(self) -> "Play | None":
        return None

    def countdown(self) -> "Countdown | None":
        play = self.shown_play()
        return play.countdown if play else None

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

    # Buttons

    def open(self) -> None:
        """Chosen on home."""

    def leave(self) -> str:
        return events.NOTHING

    def go(self) -> str:
        raise NotImplementedError

    def finishable(self) -> object:
        """The timer or setup that holding GO would finish, if any."""
        play = self.shown_play()
        return play.countdown if play and play.timing() else None

    def finish(self) -> str:
        play = self.shown_play()
        return play.end_early() if play else events.NOTHING

    def adjust(self, direction: int) -> str:
        play, choice = self.shown_play(), self.choice()
        if play:
            return play.adjust(direction)
        return choice.step(direction) if choice else events.NOTHING

    def back(self) -> str:
        return events.LEAVE

    def watch(self, button: str, down: bool) -> bool:
        """Told of every edge, whatever it means. Returns whether the picture changed."""
        return False

    # Saving

    def snapshot(self) -> list[int]:
        raise NotImplementedError

    def restore(self, reader: "Reader") -> None:
        """Read a snapshot onto a new instance, or raise ValueError."""
        raise NotImplementedError

    def drop_play(self) -> None:
        """Forget the play, and keep the rest."""

    def erase(self) -> None:
        self.drop_play()
