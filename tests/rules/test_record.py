import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletimer.saving import record
from tests.saved_files import sealed


@given(st.lists(st.integers(-(2**28), 2**28)))
def test_numbers_come_back_as_they_went(numbers):
    assert record.decode(record.encode(numbers)) == numbers


@given(st.lists(st.integers(-(2**28), 2**28) | st.binary(max_size=200), max_size=8))
def test_numbers_and_blobs_come_back_from_a_save(saved):
    reader = record.unpack(record.pack(2, record.ON_SCREEN, saved))
    assert (reader.version, reader.layout, reader.progress) == (4, 2, record.ON_SCREEN)
    assert [reader.blob() if isinstance(item, bytes) else reader.number() for item in saved] == saved
    reader.finish()


def test_the_bytes_are_as_documented():
    body = bytes([0x02, 0x00, 0x00, 0x01, 0x02, 0x7F, 0x80, 0x01, 0x04, 0xFF, 0x00])
    assert record.pack(1, record.NO_PLAY, [0, -1, 1, -64, 64, b"\xff\x00"]) == sealed(b"TT\x04" + body)


@pytest.mark.parametrize("body", [b"TT\x05\x02\x00", b"TT\x00\x00", b"TT\x04\x02\x80", b"XX\x01\x00", b"TT"])
def test_a_good_checksum_is_not_enough(body):
    with pytest.raises(ValueError):
        record.unpack(sealed(body))
