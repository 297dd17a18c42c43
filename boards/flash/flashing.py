"""`tabletimer flash`: from a blank or used board to one that plays."""

import contextlib
from pathlib import Path

from boards.errors import UserError
from boards.flash import board_saves, images, interpreter
from boards.flash.box import Box, box_in, box_on
from boards.flash.deploy import deploy
from boards.flash.interpreter import Found
from boards.flash.usb import NoAnswer, NoFileSystem, WrongInterpreter, connect
from boards.flash.wishes import Confirm, Wishes
from boards.profiles.chips import Chip
from boards.profiles.profile import Profile, load_profile

Saves = dict[str, bytes] | None  # None if there may be some, but they can't be read


class Flashing:
    def __init__(self, wishes: Wishes, port: str, confirm: Confirm, confirm_loss: Confirm) -> None:
        """`confirm_loss` takes the place of `confirm` for an erase that may lose saved games."""
        self._wishes = wishes
        self._port = port
        self._confirm = confirm
        self._confirm_loss = confirm_loss
        self._settled: tuple[Profile, dict[str, bytes]] | None = None

    def run(self, image: Path | None) -> None:
        if image:
            images.chip_of(image)  # a bad file is refused before the board is touched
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

    def _settle(self, box: Box | None, chip: Chip | None) -> tuple[Profile, dict[str, bytes]]:
        """Only once, and before any erase."""
        self._settled = self._settled or self._wishes.settle(box, chip, self._confirm)
        return self._settled

    def _copy(self) -> None:
        force = self._wishes.force
        with connect(self._port, self._confirm) as board:
            if board.chip and not force:  # any other chip is refused below, whatever it runs
                board.check_interpreter()
            board.check_file_system()
            box = box_on(board)
            copy = board_saves.waiting_copy_for(board, box)
            profile, files = self._settle(box or board_saves.box_of(copy, board.chip), board.chip)
            board.prepare_for(profile, force)
            if copy:
                board_saves.put_back(board, copy)
            deploy(board, files, self._confirm, force)
            if copy:
                board_saves.stop_waiting(copy)

    def _after_silence(self, silence: NoAnswer) -> None:
        """A board that is asleep is silent too, so it is restarted and asked again."""
        print("MicroPython does not answer. Looking for the chip with esptool...", flush=True)
        found = self._find_chip(silence)
        # A restart would undo a held BOOT button, and would make a blank C3's port come and go again.
        stays_in_bootloader = found.has_micropython is False and (found.is_blank or found.by_hand)
        if not stays_in_bootloader:
            interpreter.restart(self._port, found)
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
        print(f"The {found.family} has no MicroPython.")
        self._reinstall(found=found)

    def _find_chip(self, trouble: UserError) -> Found:
        """`trouble` is why MicroPython was of no use."""
        found = interpreter.look_at_chip(self._port)
        if not found:
            page = (self._wishes.profile or load_profile()).chip.image_page
            raise UserError(
                f"{trouble}. esptool finds no chip either. To install MicroPython ({page}), "
                f"{interpreter.HOLD_BOOT}"
            )
        return found

    def _reinstall(self, image: Path | None = None, found: Found | None = None) -> None:
        """The only place that erases. `found` is given if MicroPython is known not to answer."""
        if not found:
            try:
                chip, box, saves = self._read_through_micropython()
            except UserError as trouble:
                found = self._find_chip(trouble)
        with contextlib.ExitStack() as unless_erased:
            if found:
                unless_erased.callback(interpreter.restart, self._port, found)
                chip, (box, saves) = found.chip, self._read_through_esptool(found)
            before = box if box or saves else board_saves.box_of(board_saves.waiting_copy(), chip)
            profile = self._wishes.profile_for(before, chip)
            chip = chip or profile.chip
            if image:
                images.check_image(image, chip)
            self._ask_before_erasing(image, saves)
            self._settle(before, chip)
            image = image or images.fetch(chip)
            if saves or (box and box.wiring):
                folder = board_saves.keep_on_disk(saves or {}, box, chip)
                print(f"The saves are copied to {folder}. If this fails, the next flash puts them back.")
            unless_erased.pop_all()
        interpreter.install_interpreter(image, chip, self._port, bool(found and found.by_hand))
        try:
            self._copy()
        except NoAnswer:
            raise UserError(
                "MicroPython is installed, but has not started. Press the board's RESET button, "
                "and run this again without --image"
            ) from None

    def _read_through_micropython(self) -> tuple[Chip | None, Box | None, Saves]:
        with connect(self._port, self._confirm) as board:
            board.check_file_system()
            return board.chip, box_on(board), board_saves.read_saves(board)

    def _read_through_esptool(self, found: Found) -> tuple[Box | None, Saves]:
        image = interpreter.read_file_system(self._port, found)
        if image == b"":
            return None, {}
        if image:
            from boards.flash.file_system import read_files

            saves = read_files(image, board_saves.FOLDER)
            program = read_files(image, "tabletimer")
            return Box() if program is None else box_in(program), saves
        return Box(), None

    def _ask_before_erasing(self, image: Path | None, saves: Saves) -> None:
        action = f"install {image.name}" if image else f"download and install MicroPython {images.VERSION}"
        question = f"Erase everything on the board at {self._port}, and {action}?"
        if saves is None:
            self._confirm_loss(
                f"The board's files can't be read, so any saved games will be lost. {question}"
            )
        else:
            self._confirm(f"{question} {'Saved games are kept' if saves else 'It has no saved games'}.")
