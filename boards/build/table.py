"""Values by key, in one piece that the box reads without parsing.

The index has an entry for each key: the key's CRC-32, and where its value starts. Both are 32 bits,
little-endian. A last entry gives the end of the last value, and then the values follow.
"""

import struct
from binascii import crc32
from collections.abc import Mapping

from boards.errors import UserError

_ENTRY = struct.Struct("<II")


def pack_table(values: Mapping[str, bytes]) -> bytes:
    start = (len(values) + 1) * _ENTRY.size
    index = b""
    for key, value in values.items():
        index += _ENTRY.pack(crc32(key.encode()), start)
        start += len(value)
    index += _ENTRY.pack(0xFFFFFFFF, start)
    taken = {0xFFFFFFFF}
    for key in values:
        if crc32(key.encode()) in taken:
            raise UserError(f"{key!r} happens to share its checksum with another name; rename it")
        taken.add(crc32(key.encode()))
    return index + b"".join(values.values())
