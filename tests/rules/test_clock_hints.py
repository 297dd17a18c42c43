"""The two clocks offer BACK exactly where it does something."""

import copy
import random

import pytest

from boards.build import bundle
from boards.build.languages import read_strings
from tabletimer.games.chess.control import QUESTIONS
from tabletimer.games.chess.rules import ChessPlay
from tabletimer.games.turns.clock import BANK
from tabletimer.games.turns.rules import TurnsPlay
from tabletimer.rules import events
from tabletimer.rules.setup import defaults

NEW_PLAYS = {
    "chess": lambda: ChessPlay(defaults(QUESTIONS)),
    "turns": lambda: TurnsPlay({"players": 3, "mode": BANK, "time": 60, "bonus": 0}),
}


@pytest.mark.parametrize("language", bundle.languages())
@pytest.mark.parametrize("game", NEW_PLAYS)
def test_a_hint_offers_back_only_where_it_acts(game, language):
    strings = read_strings(bundle.shipped_games()[game] / f"{language}.txt", pytest.fail)
    unseen = {key for key in strings if key.startswith("play.") and key.endswith(".hint")}
    chance = random.Random(1)
    for _ in range(60):
        play = NEW_PLAYS[game]()
        for _ in range(12):
            key, event = play.hint_key(), copy.deepcopy(play).back()
            unseen.discard(key)
            if "↶" in strings[key].words:
                assert event in (events.UNDO, events.LEAVE), key
            else:
                assert event != events.UNDO, key
            match chance.randrange(6):
                case 0 | 1:
                    play.go()
                    play.go_released()
                case 2 | 3:
                    play.adjust(chance.choice((-1, 1)))
                case 4:
                    play.back()
                case 5:
                    play.pause_for_home()
                    play.correct({question.name: 5 for question in play.counters()})
    assert unseen <= {"play.over.hint"}
