"""A whole box on a virtual clock. Buttons and time go in; pixels, tones and saved bytes come out."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, Self

from greenlet import getcurrent, greenlet
from PIL import Image

from boards.build import bundle
from boards.build.folders import GameList
from boards.build.languages import ENGLISH
from boards.profiles.profile import DEFAULT, Profile, load_profile
from host_sim.release import RELEASE, need_release
from host_sim.virtual import costs
from host_sim.virtual.chip import DEEP_SLEEP, HARD_RESET, POWER_ON, START_UP_US, WATCHDOG_RESET, Chip
from host_sim.virtual.flash import Flash
from host_sim.virtual.interpreter import STATUS
from host_sim.virtual.on_cpython import OnCPython
from host_sim.virtual.on_micropython import OnMicroPython, WithChipsHeap
from host_sim.virtual.parts import Circuit

FAULTS = ("bounce", "display", "flash-full", "flash-slow", "bus-stuck")
# A fixed list, so that a scenario never depends on what else is shipped.
DEFAULT_GAMES = "gribouille,pilule"
_FLASHING_US = 600_000
_CHATTER_US = (600, 1300, 2100, 3200, 4300, 5000)
_LONGEST_BOOT_US = 60_000_000


class Runtime(Protocol):
    """An interpreter for one boot."""

    games: GameList
    language: str

    def program(self, profile: Profile) -> dict[str, bytes]: ...
    def run(self, chip: Chip) -> None: ...
    def evaluate(self, expression: str) -> Any: ...
    def close(self) -> None: ...


RuntimeKind = Callable[[Path, Callable[[str], None]], Runtime]
RUNTIMES: dict[str, RuntimeKind] = {
    "cpython": OnCPython,
    "micropython": OnMicroPython,
    "micropython32": WithChipsHeap,
}


class Board(Circuit):
    """A factory-new box that has just booted, unless it is given a flash with files on it."""

    def __init__(
        self,
        profile: str | Path | Profile = DEFAULT,
        runtime: str | RuntimeKind = "cpython",
        *,
        flash: Flash | None = None,
        seed: int | None = 0,
        firmware: Path = bundle.FIRMWARE,
        powered: bool = True,
        chip_speed: bool = False,
        games: GameList = DEFAULT_GAMES,
        language: str = ENGLISH,
        release: str = RELEASE,
    ) -> None:
        """At `chip_speed`, Python, imports and flash reads take the time that they would on an ESP32.

        `release` is the oldest that will do. It is refused if it is newer than this one.
        """
        need_release(release)
        profile = profile if isinstance(profile, Profile) else load_profile(profile)
        super().__init__(profile, flash or Flash(), seed, chip_speed, lambda: self.now_us)
        self.console = ""  # the end of what the firmware printed
        self.crashes = 0
        self._runtime_kind = RUNTIMES[runtime] if isinstance(runtime, str) else runtime
        self._firmware = firmware
        self.games = games
        self._language = language
        self._program: dict[str, bytes] | None = None  # once it is built
        self._chip: Chip | None = None  # while the firmware runs
        self._wake_levels: dict[int, int] = {}  # while it sleeps
        self._pulled_up_asleep = 0
        self._origin_us = 0  # when the chip booted; with no chip running, the time itself
        self._bouncy = False
        self._chatter: list[tuple[int, int]] = []  # when each pin will flip
        self._down: set[str] = set()
        if powered:
            self.power_cut()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Switch off."""
        self._stop()
        self._wake_levels = {}

    # What can be seen

    @property
    def now_us(self) -> int:
        return self._origin_us + (self._chip.now_us if self._chip else 0)

    def picture(self) -> Image.Image:
        return self.oled.image()

    def status(self) -> dict[str, str]:
        """The keys that a scenario can expect now, with their values as it would write them."""
        said = self.evaluate(STATUS) or {}
        return {
            **{key: _as_word(value) for key, value in sorted(said.items())},
            "sound": "on" if self.buzzer.sounding() else "off",
            "display": self.oled.state(),
            "flashing": "yes" if self.oled.inverted_within(_FLASHING_US) else "no",
        }

    def status_line(self) -> str:
        """As it would follow `expect`."""
        return " ".join(f"{key}={value}" for key, value in self.status().items())

    def evaluate(self, expression: str) -> Any:
        """In main.py's globals, without touching the hardware; None while no firmware runs."""
        return self._runtime.evaluate(expression) if self._chip and self._chip.doing != "starting" else None

    def asleep(self) -> bool:
        return bool(self._wake_levels)

    def stalled(self) -> bool:
        """Whether the flash is holding everything up."""
        return bool(self._chip and self._chip.stalled)

    def collecting(self) -> bool:
        """Whether a garbage collection is holding everything up, as it does only at chip speed."""
        return bool(self._chip and self._chip.doing == "collect")

    def cpu_hz(self) -> int:
        return self._chip.hz if self._chip else 0

    # What can be done

    def set_button(self, button: str, down: bool) -> None:
        pin = self.profile.pins["buttons." + button]
        if down == (button in self._down):
            return
        self._down ^= {button}
        self._chatter = [flip for flip in self._chatter if flip[1] != pin]
        if bool(self.grounded >> pin & 1) != down:
            self._flip(pin)
        if self._bouncy:
            self._chatter = sorted(self._chatter + [(self.now_us + after, pin) for after in _CHATTER_US])

    def set_fault(self, name: str, on: bool) -> None:
        match name:
            case "bounce":
                self._bouncy = on
            case "display":
                self.display.connect(not on)
            case "flash-full":
                self.flash.full = on
            case "flash-slow":
                self.flash.slow = on
            case "bus-stuck":
                self.display.bus_stuck = on
            case _:
                raise ValueError(f"no fault is called {name!r}; there are {', '.join(FAULTS)}")

    def switch_on(self) -> None:
        """From cold, whatever it was doing. The boot happens as time passes."""
        self.close()
        self.display.lose_power()
        self.rtc_memory = b""
        self._start(POWER_ON)

    def power_cut(self) -> None:
        """Power goes at once and returns. Ends when the first screen is drawn."""
        self.switch_on()
        give_up_us = self.now_us + _LONGEST_BOOT_US
        while self._chip and self.now_us < give_up_us:
            self.wait(1)
            if self._chip and self._chip.doing == "sleep" and "screen" in self.status():
                break

    def install(self, games: GameList) -> None:
        """As flashing does: the saves stay, and the box boots again."""
        self.games = games
        self._program = None
        self.power_cut()

    def ctrl_c(self) -> None:
        if self._chip:
            self._chip.interrupted = True

    def hard_reset(self) -> None:
        """As after a panic of the chip, or `machine.reset()` at the REPL: both report the same cause."""
        self.close()
        self._start(HARD_RESET)

    def soft_reset(self) -> None:
        """At the REPL, as mpremote does before a copy. main.py is not run again."""
        self._stop(keep_pins=True)
        self.buzzer.stop_pwm()

    def wait(self, ms: float) -> None:
        self.run_until(self.now_us + round(ms * 1000))

    def run_until(self, due_us: int) -> None:
        """Stops at that very instant, even in the middle of a bus transfer or a flash write."""
        while self._chatter and self._chatter[0][0] <= due_us:
            at_us, pin = self._chatter.pop(0)
            self._run(at_us)
            self._flip(pin)
        self._run(due_us)

    def _run(self, due_us: int) -> None:
        while self._chip and self.now_us < due_us:
            chip = self._chip
            chip.due_us = due_us - self._origin_us
            self._thread.parent = getcurrent()
            self._thread.switch()
            if chip.ended_by or self._thread.dead:
                self._after(chip)
        if not self._chip:
            self._origin_us = max(self._origin_us, due_us)

    def _after(self, chip: Chip) -> None:
        """The firmware reset the chip, put it to sleep, hung, or ended at the REPL."""
        cause = chip.ended_by
        self._stop(keep_pins=not cause)
        if cause == DEEP_SLEEP:
            self._wake_levels = chip.wake_levels
            self._pulled_up_asleep = chip.pulled_up_asleep()
            self._wake_if_asked()
        elif cause:
            if cause == WATCHDOG_RESET:
                self._print("The watchdog reset the box.\n")
                self.crashes += 1
            self._start(cause)

    def _flip(self, pin: int) -> None:
        self.grounded ^= 1 << pin
        if self._chip:
            self._chip.edge(pin, ~self.grounded >> pin & 1)
        self._wake_if_asked()

    def _wake_if_asked(self) -> None:
        levels = self._pulled_up_asleep & ~self.grounded
        if any(levels >> pin & 1 == level for pin, level in self._wake_levels.items()):
            self._wake_levels = {}
            self._start(DEEP_SLEEP)

    def _start(self, cause: int) -> None:
        self.flash.mount()
        self._runtime = runtime = self._runtime_kind(self._firmware, self._print)
        if self._program is None:
            runtime.games, runtime.language = self.games, self._language
            self._program = runtime.program(self.profile)
            if self.chip_speed:
                self.flash.install(self._program)
                self._program = {}
        mounting_us = max(0, self.flash.take_reading_us() - costs.MOUNT_IN_START_UP_US)
        self._chip = chip = Chip(self, cause, self._program, lambda: thread.parent.switch())

        def boot() -> None:
            chip.spend(costs.START_UP_US + mounting_us if self.chip_speed else START_UP_US)
            runtime.run(chip)

        self._thread = thread = greenlet(boot)

    def _stop(self, keep_pins: bool = False) -> None:
        if self._chip:
            self._origin_us = self.now_us
            self._chip.ended_by = self._chip.ended_by or POWER_ON
            self._chip = None
            self._thread.throw()
            self._runtime.close()
        if not keep_pins:
            self.buzzer.release()
            self.display.release_pins()
            self.cell.release_pins()

    def _print(self, text: str) -> None:
        self.crashes += text.count("Traceback (most recent call last)")
        self.console = (self.console + text)[-8000:]


def _as_word(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value)) or "none"
    return str(value)
