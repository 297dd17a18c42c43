"""The desktop side: a virtual board under the unchanged firmware, and the tools built on it."""

from host_sim.scenario.runner import play
from host_sim.virtual.board import Board

__all__ = ["Board", "play"]
