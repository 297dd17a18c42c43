"""The `tabletimer` command. Each subcommand imports what it needs, so it starts without the rest."""

import argparse
import importlib.util
import io
import math
import os
import shlex
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from boards.build.folders import ALL
from boards.build.languages import ENGLISH
from boards.errors import UserError
from boards.profiles.profile import DEFAULT, Profile, built_in_names, load_profile
from firmware.tabletimer import VERSION

OK, FAILED, UNUSABLE, INTERRUPTED = 0, 1, 2, 130
_VIEWS = ("auto", "window", "terminal", "demo")
_RUNTIMES = ("cpython", "micropython", "micropython32")
_NEWEST_PYTHON = (3, 14)  # for which every dependency has a wheel; pyproject.toml says the same


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(UNUSABLE, f"{self.prog}: {message} (see --help)\n")


def _warn(warning: str) -> None:
    print(f"warning: {warning}", file=sys.stderr)


def _profile(arguments: argparse.Namespace) -> Profile:
    profile = load_profile(arguments.board or DEFAULT)
    for warning in profile.warnings:
        _warn(warning)
    return profile


def _bundle(arguments: argparse.Namespace, profile: Profile) -> dict[str, bytes]:
    from boards.build import bundle

    files = bundle.build(profile, games=arguments.games, language=arguments.language or ENGLISH, warn=_warn)
    games = bundle.choose_games(arguments.games)
    own_games = bundle.own_games(games)
    # The virtual board needs littlefs, and flashing must work on a Python that has none.
    if own_games and importlib.util.find_spec("littlefs"):
        from host_sim.trial import try_game

        for name in own_games:
            try_game(name, games, _warn)
    return files


def _sim(arguments: argparse.Namespace) -> int:
    from host_sim.live.start import simulate

    profile = _profile(arguments)
    _bundle(arguments, profile)  # for its warnings and errors, before a window opens
    simulate(profile, arguments.view, arguments.fresh, arguments.record, arguments.games, arguments.language)
    return OK


def _replay(arguments: argparse.Namespace) -> int:
    from host_sim.scenario.runner import replay

    passed = replay(
        arguments.files, _profile(arguments), arguments.runtime, arguments.show, arguments.chip_speed, _warn
    )
    return OK if passed else FAILED


def _boards(arguments: argparse.Namespace) -> int:
    for name in built_in_names():
        print(f"{name:24}{load_profile(name).title}{' (default)' if name == DEFAULT else ''}")
    return OK


def _build(arguments: argparse.Namespace) -> int:
    from boards.build import bundle

    profile = _profile(arguments)
    files = _bundle(arguments, profile)
    bundle.write(files, arguments.out)
    print(f"Wrote {len(files)} files for {profile.name} to {arguments.out}")
    return OK


def _new_game(arguments: argparse.Namespace) -> int:
    from boards.build.new_game import write_new_game

    scenario = write_new_game(arguments.folder, arguments.language)
    folder = shlex.quote(str(arguments.folder))
    print(f"Wrote a game to {arguments.folder}.")
    print(f"  play it:   tabletimer sim --games {folder}")
    print(f"  test it:   tabletimer replay {shlex.quote(str(scenario))}")
    print(f"       or:   pytest {folder}")
    print(f"  flash it:  tabletimer flash --games all,{folder}")
    return OK


def _agrees(question: str, without_asking: bool) -> bool:
    if without_asking:
        print(f"{question} Yes.")
        return True
    try:
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except (EOFError, RuntimeError):  # there is no keyboard, or its stream is closed
        print()
        return False


def _confirmer(arguments: argparse.Namespace) -> Callable[[str], None]:
    def confirm(question: str) -> None:
        if not _agrees(question, arguments.yes):
            raise UserError("nothing was changed; answer y, or pass --yes, to go ahead")

    return confirm


def _flash(arguments: argparse.Namespace) -> int:
    from boards.flash.flashing import Flashing
    from boards.flash.ports import find_port
    from boards.flash.wishes import Wishes

    def confirm_loss(question: str) -> None:
        if arguments.yes and not arguments.lose_saves:
            print(f"{question} No.")
        elif _agrees(question, arguments.yes):
            return
        raise UserError(
            "nothing was changed; to give up the saved games, answer y, or pass --yes --lose-saves"
        )

    profile = _profile(arguments)
    _bundle(arguments, profile)  # for its warnings and errors, before the board is touched
    wishes = Wishes(
        profile if arguments.board else None, arguments.language, arguments.games, arguments.force
    )
    Flashing(wishes, find_port(arguments.port), _confirmer(arguments), confirm_loss).run(arguments.image)
    return OK


def _backup(arguments: argparse.Namespace) -> int:
    from boards.flash.backing_up import back_up

    back_up(arguments.file, arguments.port, _confirmer(arguments))
    return OK


def _restore(arguments: argparse.Namespace) -> int:
    from boards.flash.backing_up import restore

    restore(arguments.file, arguments.port, _confirmer(arguments))
    return OK


def _image(arguments: argparse.Namespace) -> int:
    from boards.flash import images, whole_image

    profile = _profile(arguments)
    files = _bundle(arguments, profile)
    stock = arguments.image or images.fetch(profile.chip)
    image = whole_image.assemble(stock, profile.chip, files)
    if arguments.out.exists() and arguments.out.samefile(stock):
        raise UserError(f"{stock} is MicroPython's own image, and would be lost; choose another --out")
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    arguments.out.write_bytes(image)
    print(f"Wrote MicroPython and Table Timer for {profile.name} to {arguments.out}")
    print("This command puts it on a board. It erases the whole board, including saved games:")
    print(f"  {shlex.join(whole_image.esptool_command(profile.chip, str(arguments.out)))}")
    return OK


def _installer(arguments: argparse.Namespace) -> int:
    from boards.installer.site import write_installer

    boards = write_installer(arguments.out, arguments.image, arguments.games, _warn)
    print(f"Wrote the installer for {', '.join(boards)} to {arguments.out}")
    print("Put that folder on a web host that has HTTPS. To use it on this computer, run this command:")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(arguments.out))}")
    return OK


def _wiring(arguments: argparse.Namespace) -> int:
    from boards.pictures.drawings import write_drawings

    print("Wrote " + ", ".join(map(str, write_drawings(_profile(arguments), arguments.out))))
    return OK


def _check(arguments: argparse.Namespace) -> int:
    from boards.flash.ports import find_port
    from boards.flash.usb import connect
    from boards.flash.wiring_check import check_wiring
    from boards.flash.wishes import Wishes

    wishes = Wishes(_profile(arguments) if arguments.board else None, force=arguments.force)
    with connect(find_port(arguments.port)) as board:
        return OK if check_wiring(board, wishes, arguments.seconds) else FAILED


def _web(arguments: argparse.Namespace) -> int:
    from host_sim.web import site

    profile = load_profile()
    files = site.site_files(_bundle(arguments, profile), profile, arguments.language)
    if arguments.out:
        site.write_site(files, arguments.out)
        print(f"Wrote the page to {arguments.out}. Put that folder on any web host.")
        return OK
    with tempfile.TemporaryDirectory() as folder:
        site.write_site(files, Path(folder))
        site.serve(Path(folder))
    return OK


def _bench(arguments: argparse.Namespace) -> int:
    from host_sim.bench.report import print_breakdowns, print_report

    if arguments.breakdown:
        print_breakdowns(arguments.games, arguments.new_box)
    else:
        print_report(arguments.keys, arguments.games, arguments.new_box, arguments.json)
    return OK


def _seconds(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="tabletimer", description="Simulate, test and flash Table Timer.")
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    board = _Parser(add_help=False)
    board.add_argument(
        "--board", default=DEFAULT, help=f"a board's name, or a profile file (default: {DEFAULT})"
    )
    games = _Parser(add_help=False)
    games.add_argument(
        "--games", default=ALL, metavar="LIST", help="shipped games and folders, with commas (default: all)"
    )
    contents = _Parser(add_help=False, parents=[games])
    contents.add_argument("--language", metavar="CODE", help="of a new box, such as en or fr")
    port = _Parser(add_help=False)
    port.add_argument("--port", help="the serial port (default: the only one on USB)")
    usb = _Parser(add_help=False, parents=[port])
    usb.add_argument(
        "--board", help=f"a board's name, or a profile file (default: the box's own, else {DEFAULT})"
    )
    usb.add_argument(
        "--force", action="store_true", help="go on even if the chip, MicroPython or boot.py looks wrong"
    )

    def command(
        name: str, run: Callable[[argparse.Namespace], int], about: str, *parents: _Parser
    ) -> Callable[..., object]:
        sub = commands.add_parser(name, help=about, description=about, parents=parents)
        sub.set_defaults(run=run)
        return sub.add_argument

    option = command("sim", _sim, "play on a simulated box", board, contents)
    option("--view", choices=_VIEWS, default="auto", help="default: a window, else the terminal, else a demo")
    option("--fresh", action="store_true", help="start as a factory-new box")
    option("--record", type=Path, metavar="FILE", help="play on a new box, and save that as a scenario")

    option = command("web", _web, "play in a browser, or write the page for a phone", contents)
    option("--out", type=Path, metavar="DIR", help="write it to this folder, in place of serving it")

    option = command("replay", _replay, "run scenario files", board)
    option("files", nargs="+", type=Path, metavar="FILE", help="or a folder of .play files")
    option("--runtime", choices=_RUNTIMES, default="cpython", type=str.lower, help="default: cpython")
    option("--chip-speed", action="store_true", help="charge the time that an ESP32 would take")
    option("--show", action="store_true", help="print the display after each step")

    command("boards", _boards, "list the board profiles")

    option = command("new-game", _new_game, "write a small game of your own to start from")
    option("folder", type=Path, metavar="FOLDER", help="the game is named after it")
    option("--language", action="append", default=[], metavar="CODE", help="write its words in this one too")

    option = command("build", _build, "write the files that go onto a box", board, contents)
    option("--out", type=Path, default=Path("build", "bundle"), metavar="DIR", help="default: build/bundle")

    option = command("flash", _flash, "put the firmware on a box", usb, contents)
    option("--image", type=Path, metavar="FILE", help="first erase the board, and install this MicroPython")
    option(
        "--yes", action="store_true", help="answer yes to every question, unless that would lose saved games"
    )
    option(
        "--lose-saves", action="store_true", help="with --yes: erase even if the saves can't be copied off"
    )

    for name, run, about in (
        ("backup", _backup, "copy a box's saved games to a file"),
        ("restore", _restore, "put the saved games of a backup on a box"),
    ):
        option = command(name, run, about, port)
        option("file", type=Path, metavar="FILE", help="a zip file, such as games.zip")
        option("--yes", action="store_true", help="answer yes to the question before anything is replaced")

    option = command("image", _image, "write one file with MicroPython and the firmware", board, contents)
    option("--out", type=Path, required=True, metavar="FILE", help="the file, to be flashed at address 0")
    option("--image", type=Path, metavar="FILE", help="the MicroPython to use (default: download it)")

    option = command("installer", _installer, "write a web page that installs and updates a box", games)
    option("--out", type=Path, required=True, metavar="DIR", help="a new folder, or an earlier installer")
    option(
        "--image",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="the MicroPython to use; give one for each chip (default: download them)",
    )

    option = command("check", _check, "try a box's display, buzzer and buttons", usb)
    option("--seconds", type=_seconds, default=30, help="how long to wait for the buttons (default: 30)")

    option = command("wiring", _wiring, "draw a board's wiring, and write its files for Wokwi", board)
    option("--out", type=Path, default=Path("build", "wiring"), metavar="DIR", help="default: build/wiring")

    option = command("bench", _bench, "measure timing, bus traffic, heap and CPU time")
    option("keys", nargs="*", metavar="KEY", help="only the figures whose keys begin like this")
    option("--games", default=ALL, metavar="LIST", help="only these shipped games, with commas")
    option("--new-box", action="store_true", help="do not fill the lists of earlier plays first")
    option("--breakdown", action="store_true", help="show each game's heap, and where its time goes")
    option("--json", action="store_true", help="print the figures as JSON")
    return parser


def _why_missing(module: str) -> str:
    missing = f"this command needs the Python package {module}, which is not installed"
    found, newest = (f"{version[0]}.{version[1]}" for version in (sys.version_info, _NEWEST_PYTHON))
    if sys.version_info[:2] <= _NEWEST_PYTHON:
        return (
            f"{missing}; install Table Timer again, with `pip install -e .` in its folder. "
            f"If that fails, Python {found} may be too new for the package"
        )
    return (
        f"{missing}, because Python {found} is too new for it. Install Table Timer with Python {newest}; "
        f"with make, run `make clean` and then add PYTHON=python{newest}"
    )


def main(argv: Sequence[str] | None = None) -> int:
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:  # it was closed
            setattr(sys, stream, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        try:
            arguments = _parser().parse_args(argv)
            status: int = arguments.run(arguments)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except UserError as error:
        print(error, file=sys.stderr)
        return UNUSABLE
    except ModuleNotFoundError as error:
        if not error.name or sys.modules.get(error.name.partition(".")[0]):
            raise  # the package is there, so this is a fault in the code
        print(_why_missing(error.name), file=sys.stderr)
        return UNUSABLE
    except OSError as error:
        print(f"{error.filename or 'tabletimer'}: {error.strerror or error}", file=sys.stderr)
        return UNUSABLE
    except KeyboardInterrupt:
        return INTERRUPTED
    return status
