"""A scenario or a board says which release it was written for."""

import io
import shutil

import pytest

from boards.build import bundle
from boards.build.releases import GAMES_OF_1_1, NEWEST_RELEASE
from boards.errors import UserError
from boards.profiles.profile import load_profile
from host_sim import Board, play
from host_sim.live.recorder import Recorder
from host_sim.scenario.reader import parse
from host_sim.scenario.runner import games_for, release_for

RELEASE = "list(__import__('sys').modules['tabletimer.catalogue'].RELEASE)"


def test_a_board_is_1_1_until_it_is_told_otherwise(runtime):
    with Board(runtime=runtime) as board:
        assert board.evaluate(RELEASE) == [1, 1]
        play(board, "release 1.2")
        assert board.evaluate(RELEASE) == [1, 2]
        board.install("pilule")
        assert board.evaluate(RELEASE) == [1, 2]
        board.install(release="1.1")
        assert (board.evaluate(RELEASE), board.games) == ([1, 1], "pilule")


def test_a_build_is_the_newest_release():
    profile = load_profile()
    assert bundle.build(profile) == bundle.build(profile, release=NEWEST_RELEASE)
    assert bundle.build(profile) != bundle.build(profile, release="1.1")


@pytest.mark.parametrize("release", ["1.0", "1.3", "", 1.2, None])
def test_a_board_refuses_an_unknown_release(release):
    with pytest.raises(UserError, match="unknown release"):
        Board(release=release, powered=False)


def test_all_is_the_six_games_under_1_1(firmware_copy):
    games = firmware_copy / "tabletimer/games"
    shutil.copytree(games / "teams", games / "later")
    assert tuple(bundle.choose_games("all", firmware_copy, release="1.1")) == GAMES_OF_1_1
    assert "later" in bundle.choose_games("all", firmware_copy)
    assert "later" in bundle.choose_games("all,later", firmware_copy, release="1.1")


@pytest.mark.parametrize("text", ["release 1.2\ngames all", "# why\nGAMES all\n\nRelease \t1.2 # new"])
def test_the_opening_steps_come_in_either_order(text):
    lines = parse(text, "a")
    assert (release_for(lines), games_for(lines)) == ("1.2", list(bundle.shipped_games().values()))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("release 2", "a:1: unknown release '2'; use '1.1' or '1.2'"),
        ("games all\nrelease", "a:2: unknown release ''"),
        ("wait 1s\nrelease 1.2", "a:2: `release` can only be the first step"),
        ("release 1.2\nrelease 1.1", "a:2: `release` can only be the first step"),
        ("games all\nrelease 1.2\ngames all", "a:3: `games` can only be the first step"),
    ],
)
def test_a_wrong_opening_is_refused(text, said):
    with pytest.raises(UserError, match=said):
        parse(text, "a")


def test_a_recording_names_its_release(new_board):
    file = io.StringIO()
    Recorder(new_board(release="1.2"), file)
    assert release_for(parse(file.getvalue(), "recorded")) == "1.2"
