import struct
from binascii import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletimer.saving import record


@given(st.lists(st.integers(-(2**28), 2**28)))
def test_numbers_come_back_as_they_went(numbers):
    assert record.decode(record.encode(numbers)) == numbers


def test_the_bytes_are_as_documented():
    body = b"TT\x01" + bytes([0x00, 0x01, 0x02, 0x7F, 0x80, 0x01])
    assert record.encode([0, -1, 1, -64, 64]) == body + struct.pack("<I", crc32(body))


@pytest.mark.parametrize("body", [b"TT\x04\x00", b"TT\x00\x00", b"TT\x01\x80", b"XX\x01\x00", b"TT"])
def test_a_good_checksum_is_not_enough(body):
    with pytest.raises(ValueError):
        record.decode(body + struct.pack("<I", crc32(body)))
