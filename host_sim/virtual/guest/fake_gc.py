"""`gc` at chip speed, where a collection takes time."""

import gc

import link

threshold = gc.threshold


def collect() -> None:
    gc.collect()
    link.call("stall", link.costs_us["collect"])
