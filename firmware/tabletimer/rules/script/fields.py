"""Named values as bytes: a script's table, and what it keeps from one play to the next."""

from micropython import const

from tabletimer.saving.record import encode, mistake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tabletimer.saving.record import Reader, Saved

_NUMBER = const(0)
_TEXT = const(1)
_LIST = const(2)
_NONE = const(3)
_FLAG = const(4)
_TUPLE = const(5)


def write_fields(fields: "dict[str, Any]") -> bytes:
    saved: Saved = [len(fields)]
    for name in sorted(fields):
        saved.append(name.encode())
        _write(saved, name, fields[name])
    return encode(saved)


def read_fields(reader: "Reader") -> "dict[str, Any]":
    fields = {}
    for _ in range(reader.number()):
        name = reader.blob().decode()
        fields[name] = _read(reader)
    return fields


def _write(saved: "Saved", name: str, value: object) -> None:
    if isinstance(value, (int, bool)):  # on MicroPython, a bool is no int
        saved += (_FLAG if isinstance(value, bool) else _NUMBER, value)
    elif isinstance(value, (list, tuple)):
        saved += (_LIST if isinstance(value, list) else _TUPLE, len(value))
        for item in value:
            _write(saved, name, item)
    elif isinstance(value, str):
        saved += (_TEXT, value.encode())
    elif value is None:
        saved.append(_NONE)
    else:
        raise TypeError(mistake("field", name, value))


def _read(reader: "Reader") -> object:
    kind = reader.number()
    if kind in (_LIST, _TUPLE):
        items = [_read(reader) for _ in range(reader.number())]
        return items if kind == _LIST else tuple(items)
    if kind == _FLAG:
        return reader.flag()
    return reader.number() if kind == _NUMBER else reader.blob().decode() if kind == _TEXT else None
