"""A clock for each player, of which one runs. It goes on below zero. Players count from 0 here."""

from micropython import const

from tabletimer.rules import events
from tabletimer.rules.clock import READY, Clock
from tabletimer.rules.countdown import FLASH_MS, OVER_MS, cue_at, is_bright, until_cue, until_next

MODES = ("turn", "carry", "bank", "stopwatch")
TURN, CARRY, BANK, STOPWATCH = range(4)
# So long after the last press, and after zero, it pauses, so that the box can sleep.
_FORGOTTEN_MS = const(3_600_000)


class TurnClock(Clock):
    def __init__(self, players: int, mode: int, time_s: int, bonus_s: int) -> None:
        self.players, self.mode, self.time_s = players, mode, time_s
        self._at_start_s = time_s if mode == CARRY else 0
        self._at_end_s = bonus_s if mode == BANK else 0
        self._bank_s = time_s if mode == BANK else 0
        self.player = 0
        self.starter = 0  # a round begins with this player
        self.reset()

    def reset(self) -> None:
        self.used_ms = [0] * self.players
        self.given_s = [self._bank_s] * self.players  # for carry and bank
        self.turn_ms = 0
        self.round = 1
        self.enter(READY)

    def add_player(self) -> None:
        self.players += 1
        self.used_ms.append(0)
        self.given_s.append(self._bank_s)

    def left_ms(self, player: int) -> int:
        if self.mode == TURN:
            return self.time_s * 1000 - (self.turn_ms if player == self.player else 0)
        return self.given_s[player] * 1000 - self.used_ms[player]

    def seconds_of(self, player: int) -> int:
        return self.used_ms[player] // 1000 if self.mode == STOPWATCH else -(-self.left_ms(player) // 1000)

    def seconds(self) -> int:
        return self.seconds_of(self.player)

    def overdrawn(self) -> bool:
        return self.mode != STOPWATCH and self.left_ms(self.player) <= 0

    def ringing(self) -> bool:
        return self._ringing

    def inverted(self) -> bool:
        return self._ringing and is_bright(self.left_ms(self.player))

    def cue_in_ms(self) -> int:
        if self._ringing:
            return self.due_ms + FLASH_MS
        return (
            _FORGOTTEN_MS
            if self.mode == STOPWATCH or self.overdrawn()
            else until_cue(self.left_ms(self.player))
        )

    def enter(self, state: str) -> None:
        """After any change. That ends the alarm, and only running time can start another."""
        super().enter(state)
        self._ringing = False
        self.untouched_ms = 0
        self._plan()

    def start(self) -> None:
        self.starter = self.player
        self.given_s[self.player] += self._at_start_s

    def pass_to(self, player: int) -> None:
        self._hand_over(self.player, player, 1)
        self.player, self.turn_ms = player, 0

    def take_back(self, player: int, turn_ms: int) -> None:
        """The pass from `player`, whose turn had lasted `turn_ms`. The time since is theirs."""
        self._hand_over(player, self.player, -1)
        self.used_ms[self.player] -= self.turn_ms
        self.used_ms[player] += self.turn_ms
        self.player, self.turn_ms = player, turn_ms + self.turn_ms

    def advance(self, elapsed_ms: int) -> str:
        self.used_ms[self.player] += elapsed_ms
        self.turn_ms += elapsed_ms
        self.untouched_ms += elapsed_ms
        self.due_ms -= elapsed_ms
        if self.due_ms > 0:
            return events.NOTHING
        left_ms, event = self.left_ms(self.player), events.SECOND
        if self.mode != STOPWATCH and left_ms >= 0:
            event = cue_at(left_ms // 1000) if left_ms else events.ALARM
            self.untouched_ms = 0
        self._ringing = event == events.ALARM or (self._ringing and left_ms > -OVER_MS)
        if self.untouched_ms >= _FORGOTTEN_MS:
            return self.pause()
        self._plan()
        return event

    def _hand_over(self, giver: int, taker: int, times: int) -> None:
        self.given_s[giver] += times * self._at_end_s
        self.given_s[taker] += times * self._at_start_s
        if (taker - self.starter) % self.players < (giver - self.starter) % self.players:
            self.round += times

    def _plan(self) -> None:
        self.due_ms = until_next(self.left_ms(self.player), FLASH_MS if self._ringing else 1000)
