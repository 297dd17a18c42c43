"""Turns what a terminal sends into keys."""

import re
import time

_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b([\[O][0-9;]{0,16})?\Z")
_REST_OF_KEY_S = 1.0  # after this, it was the Escape key
_MOST_ALIKE = 4


class Keyboard:
    def __init__(self) -> None:
        self.waiting: list[str] = []
        self._unfinished = ""
        self._unfinished_since = 0.0

    def take_in(self, text: str) -> None:
        """An arrow key is three characters, which may arrive in pieces."""
        if time.monotonic() - self._unfinished_since < _REST_OF_KEY_S:
            text = self._unfinished + text
        unfinished = _UNFINISHED.search(text)
        self._unfinished, self._unfinished_since = unfinished[0] if unfinished else "", time.monotonic()
        for key in _KEY.findall(text.removesuffix(self._unfinished)):
            # A held key repeats faster than a button can be pressed, and must not go on after it is let go.
            if self.waiting[-_MOST_ALIKE:] != [key] * _MOST_ALIKE:
                self.waiting.append(key)

    def drop_repeats(self, key: str) -> None:
        while self.waiting[:1] == [key]:
            del self.waiting[0]
