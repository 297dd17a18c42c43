"""The display's text, from languages/CODE.txt. Keys are screen names, with a suffix for each further part."""

import struct
from array import array
from binascii import crc32

# Saves hold the index, so new languages go at the end.
LANGUAGES = ("en", "fr")


def _digest(key: bytes) -> bytes:
    return struct.pack("<I", crc32(key))


class Strings:
    """Holds only the language in use, with digests for keys: a dict of strings takes four times the heap."""

    def __init__(self) -> None:
        self.language = ""
        self._digests = b""
        self._texts = b""
        self._starts = array("H")

    def use(self, language: str) -> None:
        if language == self.language:
            return
        digests, texts, starts = bytearray(), bytearray(), [0]
        with open(f"/tabletimer/ui/languages/{language}.txt", "rb") as file:
            for line in file:
                key, equals, text = line.strip().partition(b" = ")
                if equals:
                    digests += _digest(key)
                    texts += text
                    starts.append(len(texts))
        self._digests, self._texts, self._starts = bytes(digests), bytes(texts), array("H", starts)
        self.language = language

    def get(self, key: str) -> str:
        """Empty if there is no such key."""
        index = self._digests.find(_digest(key.encode())) // 4
        return self._texts[self._starts[index] : self._starts[index + 1]].decode() if index >= 0 else ""
