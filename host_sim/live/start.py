"""`tabletimer sim`: picks a view, and sets a session up for it."""

import functools
import locale
import os
import sys
from contextlib import ExitStack
from pathlib import Path

from boards.build import bundle
from boards.build.folders import ALL, GameList
from boards.build.languages import ENGLISH
from boards.errors import UserError
from boards.profiles.profile import Profile
from host_sim.live.demo import DEMO, run_demo
from host_sim.live.recorder import Recorder, recording
from host_sim.live.saved_flash import SavedFlash, default_folder
from host_sim.live.session import Session
from host_sim.virtual.board import Board

VIEWS = ("auto", "window", "terminal", "demo")


def simulate(
    profile: Profile,
    view: str,
    fresh: bool,
    record: Path | None,
    games: GameList = ALL,
    language: str | None = None,
) -> None:
    """Without `language`, a new box speaks the desktop's."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    view = _usable(view)
    new_board = functools.partial(Board, profile, language=language or desktop_language())
    with ExitStack() as stack:
        file = stack.enter_context(recording(record)) if record else None
        if view == "demo":
            run_demo(stack.enter_context(new_board()))
            if file:
                file.write(DEMO.read_text("utf-8"))
            return
        if record and file:
            # A scenario starts on a factory-new box, with the same luck every time.
            board = stack.enter_context(new_board(games=games))
            session = Session(board, recorder=Recorder(board, file, record.parent))
        else:
            saved = SavedFlash(default_folder(), fresh)
            session = Session(
                stack.enter_context(new_board(games=games, flash=saved.flash, seed=None)), saved
            )
        stack.callback(session.finish)
        _show(view, session)


def desktop_language() -> str:
    """The first of the user's languages that the firmware speaks."""
    wishes = os.environ.get("LANGUAGE", "").split(":")
    wishes.append(next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), ""))
    if sys.platform == "win32":
        import ctypes

        wishes.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    return next(filter(None, map(bundle.language_for, wishes)), ENGLISH)


def _usable(view: str) -> str:
    in_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty() and os.name == "posix"
    if view == "terminal" and not in_terminal:
        raise UserError("--view terminal needs a terminal")
    if view != "auto":
        return view
    from host_sim.live.window import screen_available

    if screen_available():
        return "window"
    return "terminal" if in_terminal else "demo"


def _show(view: str, session: Session) -> None:
    # Imported late: pygame is slow to load, and Windows has no termios.
    if view == "terminal":
        from host_sim.live.terminal import Terminal

        Terminal(session).run()
        return
    import pygame

    from host_sim.live.window import Window

    try:
        window = Window(session)
    except pygame.error as error:
        raise UserError(f"can't open a window ({error}); try --view terminal") from None
    window.run()
