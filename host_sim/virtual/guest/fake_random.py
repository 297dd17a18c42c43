"""`random` from the host, because its sequence differs between runtimes."""

import link


def randint(a: int, b: int) -> int:
    number: int = link.call("randint", a, b)
    return number
