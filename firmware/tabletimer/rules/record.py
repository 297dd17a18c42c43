"""The first release's path to tabletimer.record, which games written for it import."""

from tabletimer.record import FORMAT_VERSION, MAGIC, Reader, decode, encode, require, row

__all__ = ["FORMAT_VERSION", "MAGIC", "Reader", "decode", "encode", "require", "row"]
