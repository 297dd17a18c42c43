"""For one game: its heap, and where the time goes in a boot into its play and in opening it."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from types import FrameType

from greenlet import getcurrent

from boards.build.folders import ALL
from host_sim.bench import heap, plays
from host_sim.bench.charged import point_home_at
from host_sim.bench.rules_work import ChargingRules
from host_sim.scenario.runner import play
from host_sim.virtual import GUEST
from host_sim.virtual.board import Board
from host_sim.virtual.chip import Chip
from host_sim.virtual.flash import Flash
from host_sim.virtual.on_micropython import Measuring32Bits

_PACKAGE = "tabletimer."
_SAMPLE_MS = 0.25
_FINISHED_AFTER_US = 100_000  # with no change to the picture
_PATIENCE_US = 10_000_000
# What is smaller gets no line of its own.
_SMALLEST_MS = 1.0
_SMALLEST_BYTES = 500


class _Sampled(ChargingRules):
    def run(self, chip: Chip) -> None:
        self._firmwares_thread, self._chip = getcurrent(), chip
        super().run(chip)

    def doing(self) -> str:
        """The file that is being read from the program, or else the firmware's innermost function."""
        frame: FrameType | None = self._firmwares_thread.gr_frame
        while frame:
            path = Path(frame.f_code.co_filename)
            if frame.f_code.co_qualname == "Program.open":
                return "read " + str(frame.f_locals["path"]).removeprefix("/tabletimer").lstrip("/")
            if self._chip.doing == "collect":
                return "collect garbage"
            if path.is_relative_to(self._firmware) and not path.is_relative_to(GUEST):
                return f"{path.name}: {frame.f_code.co_qualname}"
            frame = frame.f_back
        return "main.py and the loader"


def _has_a_new_picture(board: Board, since_us: int) -> bool:
    return board.oled.state() == "on" and since_us < board.oled.changed_us < board.now_us - _FINISHED_AFTER_US


def _print_times(title: str, board: Board, runtimes: list[_Sampled], begin: Callable[[], None]) -> None:
    since_us = board.now_us
    begin()
    runtime = runtimes[-1]
    rules_before = runtime.rules_us.copy()
    samples: list[tuple[int, str, float]] = []
    while not _has_a_new_picture(board, since_us):
        assert board.now_us - since_us < _PATIENCE_US, board.console
        before_us = board.now_us
        board.wait(_SAMPLE_MS)
        has_started = board.evaluate("True")
        rules, rules_before = runtime.rules_us - rules_before, runtime.rules_us.copy()
        samples += [(before_us, f"run the lines of {name}", us) for name, us in rules.items()]
        doing = runtime.doing() if has_started else "MicroPython's own start"
        samples.append((before_us, doing, board.now_us - before_us - rules.total()))
    times_ms: Counter[str] = Counter()
    for at_us, doing, us in samples:
        if at_us < board.oled.changed_us:
            times_ms[doing] += us / 1000  # type: ignore[assignment]
    reading_ms = sum(ms for doing, ms in times_ms.items() if doing.startswith("read "))
    print(f"\n{title}: {times_ms.total():.0f} ms, of which {reading_ms:.0f} ms read the program")
    for doing, ms in times_ms.most_common():
        if ms >= _SMALLEST_MS:
            print(f"{ms:8.1f}  {doing}")


def _names_and_their_bytes(board: Board) -> tuple[int, int]:
    """MicroPython never frees a name. Their table doubles at 1,260 names, and again at 2,540."""
    board.evaluate("__import__('micropython').qstr_info()")
    count, total_bytes = re.findall(r"n_qstr=(\d+).*n_total_bytes=(\d+)", board.console)[-1]
    return int(count), int(total_bytes)


def _print_heap(game: str) -> None:
    with heap.watched_board(Flash()) as board:
        loaded: set[str] = set()

        def note(when: str) -> None:
            board.wait(2000)
            names, names_bytes = _names_and_their_bytes(board)
            print(f"{heap.live_bytes(board):9,}{heap.peak_bytes(board):9,}{names:7,}{names_bytes:9,}  {when}")
            modules = {name for name in board.evaluate("list(sys.modules)") if name.startswith(_PACKAGE)}
            if loaded and modules - loaded:
                print(f"{'':36}+", *sorted(name.removeprefix(_PACKAGE) for name in modules - loaded))
            loaded.update(modules)

        print(f"{'live':>9}{'peak':>9}{'names':>7}{'in them':>9}  the heap on 32 bits, in bytes")
        note("on home")
        plays.start(board, game)
        note("after the setup")
        plays.play_on(board, plays.USUAL_MOVES // 2)
        note("in the play")
        heap.use_the_menu(board, game)
        note("after the sheet, a correction and the lists")


class _WatchingImports(Measuring32Bits):
    start_up = "import boot, import_meter; import_meter.install(); boot.main()"


def _print_modules(game: str) -> None:
    with Board(runtime=_WatchingImports, games=ALL) as board:
        heap.visit(board, game)
        kept_bytes = board.evaluate("sys.modules['import_meter'].kept_bytes")
        loaded = [name for name in board.evaluate("list(sys.modules)") if name.startswith(_PACKAGE)]
    sizes = {name.removeprefix(_PACKAGE): kept_bytes.get(name, 0) for name in loaded}
    print(f"\nThe modules that are then loaded: {sum(sizes.values()):,} bytes, with their new names")
    for name, size in Counter(sizes).most_common():
        if size >= _SMALLEST_BYTES:
            print(f"{size:8,}  {name}")


def print_breakdown(game: str, box: plays.Box, with_heap: bool) -> None:
    if with_heap:
        _print_heap(game)
        _print_modules(game)
    runtimes: list[_Sampled] = []

    def new_runtime(firmware: Path, console: Callable[[str], None]) -> _Sampled:
        runtimes.append(_Sampled(firmware, console))
        return runtimes[-1]

    flash = box.flashes_near_the_end(game, plays.USUAL_MOVES)[-1]
    with Board(runtime=new_runtime, chip_speed=True, games=ALL, flash=flash, powered=False) as board:
        _print_times("Boot into a play of the usual length", board, runtimes, board.switch_on)
        point_home_at(board, game)
        board.wait(1500)
        _print_times("Open it from home", board, runtimes, lambda: play(board, "down go"))
