"""The one interface between the shell and everything that home lists. A game's pages have it too."""

from tabletimer.rules import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tabletimer.rules.choice import Choice
    from tabletimer.rules.clock import Clock
    from tabletimer.saving.record import Reader, Saved
    from tabletimer.saving.saver import Saver
    from tabletimer.ui.canvas import Canvas


class Activity:
    """Methods that return a str return one of rules.events."""

    name = ""  # of its screens and its save; a game's is that of its folder
    saver: "Saver"
    kit_plays: list[int]  # of a game: the numbers of its earlier plays' files, newest first
    layout = 1  # raise it when `snapshot` changes; `restore` finds a save's in `reader.layout`
    tunes: dict[str, tuple[int, ...]] = {}  # for events of its own
    pending_notice = ""  # the key of a notice that the shell is to show
    pending_sound = ""  # an event that `advance` wants to be heard

    if TYPE_CHECKING:  # there is no default for these

        def draw(self, canvas: Canvas) -> None: ...
        def go(self) -> str: ...
        def snapshot(self) -> Saved: ...
        def restore(self, reader: Reader) -> None:
            """Reads a snapshot onto a new instance, or raises ValueError."""

    # What is on screen. The picture and the scenario status both come from these.

    def screen(self) -> str:
        return self.name

    def choice(self) -> "Choice | None":
        return None

    def clock(self) -> "Clock | None":
        return None

    def details(self) -> dict[str, object]:
        """What scenarios can expect here, beside the screen, clock and choice."""
        return {}

    def in_play(self) -> bool:
        """Whether it shows a play, and no menu."""
        return False

    def comes_back(self) -> bool:
        """Whether this screen is shown again after a power cut."""
        return self.in_play()

    def in_progress(self) -> bool:
        """Whether there is something to come back to."""
        return False

    def options(self) -> dict[str, str]:
        """The settings that this activity puts into effect."""
        return {}

    def news(self, canvas: "Canvas") -> str:
        """What the last press did that can't be seen. It is shown in the place of the hint."""
        return ""

    # Buttons and time

    def open(self) -> None:
        """Chosen on home."""

    def leave(self) -> str:
        return events.NOTHING

    def go_is_quick(self) -> bool:
        """Whether this GO may be meant to come right after another."""
        return False

    def go_released(self) -> str:
        return events.NOTHING

    def hold_target(self) -> object:
        """The timer, number or setup that holding GO would finish, if any."""
        return None

    def hold_text(self, target: object) -> str:
        """The key of what a hold that began on `target` will do. Empty if it will do nothing."""
        return "hold.finish" if target is self.hold_target() else ""

    def finish(self) -> str:
        """GO was held."""
        return events.NOTHING

    def can_put_back(self) -> bool:
        return False

    def put_back(self) -> str:
        return events.NOTHING

    def adjust(self, direction: int) -> str:
        choice = self.choice()
        return choice.step(direction) if choice else events.NOTHING

    def time_up(self) -> None:
        """The alarm of its clock has ended."""

    def back(self) -> str:
        return events.LEAVE

    def watch(self, button: str, down: bool) -> bool:
        """Told of every press and release, whatever it means. Returns whether the picture changed."""
        return False

    def advance(self, elapsed_ms: int) -> bool:
        """Told of all time on screen, clock or no clock. Returns whether the picture changed."""
        return False

    def kit_use_idle_time(self) -> bool:
        """Nothing else is to be done. Returns whether it has used the time for a piece of work."""
        return False

    # Saving

    def shorten_save(self) -> bool:
        """The snapshot is too long. Returns whether there was something that it could do without."""
        return False

    def drop_play(self) -> None:
        """Forget the play, and keep the rest."""

    def erase(self) -> None:
        self.drop_play()
