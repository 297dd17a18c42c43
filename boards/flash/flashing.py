"""`tabletimer flash`: from a blank or used board to one that plays."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from boards.errors import UserError
from boards.flash import board_saves, images, interpreter
from boards.flash.deploy import deploy
from boards.flash.interpreter import Found
from boards.flash.usb import NoAnswer, NoFileSystem, WrongInterpreter, check_chip, connect
from boards.profiles.profile import Profile


class Flashing:
    def __init__(
        self,
        profile: Profile,
        files: dict[str, bytes],
        port: str,
        confirm: Callable[[str], None],
        force: bool,
        confirm_loss: Callable[[str], None] | None = None,
    ) -> None:
        """`confirm` asks a question, and raises unless the answer is yes.

        `confirm_loss` takes its place for an erase that may lose saved games.
        """
        self._profile = profile
        self._files = files
        self._port = port
        self._confirm = confirm
        self._confirm_loss = confirm_loss or confirm
        self._force = force

    def run(self, image: Path | None) -> None:
        if image:
            images.check_image(image, self._profile.chip)
            self._reinstall(image)
            return
        try:
            try:
                self._copy()
            except NoAnswer as silence:
                self._after_silence(silence)
        except (WrongInterpreter, NoFileSystem) as wrong:
            print(f"MicroPython must be installed again: {str(wrong).partition(';')[0]}.")
            self._reinstall()

    def _copy(self) -> None:
        with connect(self._port, self._profile, self._force, self._confirm) as board:
            board.check_file_system()
            board_saves.put_back(board)
            deploy(board, self._files, self._confirm, self._force)

    def _after_silence(self, silence: NoAnswer) -> None:
        """A board that is asleep is silent too, so it is restarted and asked again."""
        print("MicroPython does not answer. Looking for the chip with esptool...", flush=True)
        found = self._find_chip(silence)
        # A restart would undo a held BOOT button, and would make a blank C3's port come and go again.
        stays_in_bootloader = found.has_micropython is False and (found.is_blank or found.by_hand)
        if not stays_in_bootloader:
            self._restart(found)
            with contextlib.suppress(NoAnswer):
                self._copy()
                return
        if found.has_micropython is None:
            raise UserError(f"{silence}. esptool could not read its flash either; try another cable")
        if found.has_micropython and found.by_hand:
            raise UserError(
                f"the board on {self._port} has MicroPython. Press its RESET button, without BOOT, and run "
                "this again. To replace MicroPython, hold BOOT again and give the new one with --image"
            )
        if found.has_micropython:
            raise UserError(
                f"the board on {self._port} has MicroPython, but it does not answer; its boot.py or "
                "main.py may be slow, or ignore Ctrl-C. Reset the board, and run this again"
            )
        print(f"The {self._profile.chip.title} has no MicroPython.")
        self._reinstall(found=found)

    def _find_chip(self, trouble: UserError) -> Found:
        """`trouble` is why MicroPython was of no use."""
        found = interpreter.look_at_chip(self._port)
        if not found:
            raise UserError(
                f"{trouble}. esptool finds no chip either. To install MicroPython "
                f"({self._profile.chip.image_page}), {interpreter.HOLD_BOOT}"
            )
        try:
            check_chip(self._profile, found.chip_name, found.chip_name)
        except UserError:
            self._restart(found)
            raise
        return found

    def _restart(self, found: Found) -> None:
        interpreter.restart(self._profile.chip, self._port, found.by_hand)

    def _reinstall(self, image: Path | None = None, found: Found | None = None) -> None:
        """The only place that erases. `found` is given if MicroPython is known not to answer."""
        saves = None
        if not found:
            try:
                saves = self._saves_through_micropython()
            except UserError as trouble:
                found = self._find_chip(trouble)
        with contextlib.ExitStack() as unless_erased:
            if found:
                unless_erased.callback(self._restart, found)
                saves = board_saves.saves_in(interpreter.read_file_system(self._port, found))
            self._ask_before_erasing(image, saves)
            image = image or images.fetch(self._profile.chip)
            if saves:
                folder = board_saves.keep_on_disk(saves)
                print(f"The saves are copied to {folder}. If this fails, the next flash puts them back.")
            unless_erased.pop_all()
        by_hand = bool(found and found.by_hand)
        interpreter.install_interpreter(image, self._profile.chip, self._port, lambda question: None, by_hand)
        try:
            self._copy()
        except NoAnswer:
            raise UserError(
                "MicroPython is installed, but has not started. Press the board's RESET button, "
                "and run this again without --image"
            ) from None

    def _saves_through_micropython(self) -> dict[str, bytes]:
        with connect(self._port, self._profile, True, self._confirm) as board:
            board.check_file_system()
            return board_saves.read_saves(board)

    def _ask_before_erasing(self, image: Path | None, saves: dict[str, bytes] | None) -> None:
        action = f"install {image.name}" if image else f"download and install MicroPython {images.VERSION}"
        question = f"Erase everything on the board at {self._port}, and {action}?"
        if saves is None:
            self._confirm_loss(
                f"The board's files can't be read, so any saved games will be lost. {question}"
            )
        else:
            self._confirm(f"{question} {'Saved games are kept' if saves else 'It has no saved games'}.")
