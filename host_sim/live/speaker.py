"""Plays what the virtual buzzer's pin does."""

import functools
from array import array

import pygame

from host_sim.live.hush import hushed
from host_sim.virtual.parts import FULL_DUTY, Tone

_RATE = 44_100
_LOOP_SAMPLES = _RATE // 10
_AMPLITUDE = 2500


@functools.lru_cache(maxsize=128)
def square_wave(hz: int, duty: int) -> bytes:
    """A whole number of cycles, so that it loops without a click. A narrow pulse is a quieter one."""
    cycles = max(1, round(hz * _LOOP_SAMPLES / _RATE))
    level = round(_AMPLITUDE * (2 * duty / FULL_DUTY) ** 0.5)
    return array(
        "h", (level if 2 * n * cycles // _LOOP_SAMPLES % 2 else -level for n in range(_LOOP_SAMPLES))
    ).tobytes()


class Speaker:
    def __init__(self) -> None:
        self._tone = (0, 0)
        self._channel: pygame.mixer.Channel | None = None
        try:
            with hushed():
                pygame.mixer.init(_RATE, -16, 1, 256, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)
        except (pygame.error, NotImplementedError):
            pass  # no audio device: the window still shows the sound

    def follow(self, tone: Tone) -> None:
        if self._channel and tone[1:] != self._tone:
            self._tone = tone[1:]
            if tone.hz:
                self._channel.play(pygame.mixer.Sound(buffer=square_wave(*self._tone)), loops=-1)
            else:
                self._channel.stop()
