"""The boxes that are measured. The two variants reach into the firmware's objects, and only here."""

from collections.abc import Callable
from typing import Any

from host_sim.virtual.board import Board

NewBoard = Callable[[], Board]


def module_of(board: Board, name: str) -> Any:
    return board.evaluate(f"__import__({name!r}) and sys.modules[{name!r}]")


def baseline_board() -> Board:
    """The same screens, each sent whole by the stock driver's `show()`."""
    board = Board()
    panel, frame = board.evaluate("app.panel, app.canvas.frame")
    driver: Any = None

    def show_whole_frame() -> bool:
        nonlocal driver
        driver = driver or module_of(board, "tabletimer.hardware.stock_driver").start(
            panel._oled._i2c, 0x3C, False
        )
        driver.buffer[1:] = frame
        type(driver).__base__.show(driver)  # type: ignore[union-attr]
        return False

    panel._oled.set_up = lambda: None  # it would leave the mode that `show()` needs
    panel._send_span = show_whole_frame
    panel.frame_changed()
    board.wait(100)
    return board


def charged_board(step_ms: float, draw_ms: float, collect_ms: float) -> Board:
    """Each step, picture and collection takes the virtual time that the chip is estimated to need."""
    board = Board()
    app, link = board.evaluate("app"), module_of(board, "link")

    def charge(owner: Any, name: str, cost_ms: float) -> None:
        work = getattr(owner, name)

        def charged() -> Any:
            result = work()
            link.work(round(cost_ms * 1000))
            return result

        setattr(owner, name, charged)

    charge(app, "step", step_ms)
    charge(app, "draw", draw_ms)
    charge(module_of(board, "gc"), "collect", collect_ms)
    return board
