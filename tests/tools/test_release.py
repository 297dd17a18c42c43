"""A scenario or a board may say which release it needs at least."""

import io

import pytest

from boards.build import bundle
from boards.errors import UserError
from firmware.tabletimer import VERSION
from host_sim import Board
from host_sim.live.recorder import Recorder
from host_sim.release import RELEASE
from host_sim.scenario.reader import parse
from host_sim.scenario.runner import games_for


@pytest.mark.parametrize("release", ["1", "1.0", "1.1", "1.2", RELEASE, VERSION])
def test_this_release_or_an_older_one_changes_nothing(new_board, release):
    assert parse(f"release {release}\ngames all", "a")[0].step == parse("games all", "a")[0].step
    assert new_board(release=release).picture() == new_board().picture()


@pytest.mark.parametrize("release", ["1.10", "2", RELEASE + ".99"])
def test_a_newer_release_is_refused(release):
    with pytest.raises(UserError, match=f"needs release {release}, but Table Timer is at {VERSION}"):
        Board(release=release, powered=False)
    with pytest.raises(UserError, match=f"a:1: this needs release {release}"):
        parse(f"release {release}", "a")


@pytest.mark.parametrize("release", ["", "new", "1.", 1.2, None])
def test_a_board_refuses_what_is_no_release(release):
    with pytest.raises(UserError, match="is not a release"):
        Board(release=release, powered=False)


@pytest.mark.parametrize("text", ["release 1.1\ngames all", "# why\nGAMES all\n\nRelease \t1.2 # new"])
def test_the_opening_steps_come_in_either_order(text):
    assert games_for(parse(text, "a")) == list(bundle.shipped_games().values())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("games all\nrelease", "a:2: '' is not a release"),
        ("wait 1s\nrelease 1.2", "a:2: `release` can only be the first step"),
        ("release 1.2\nrelease 1.1", "a:2: `release` can only be the first step"),
        ("games all\nrelease 1.2\ngames all", "a:3: `games` can only be the first step"),
    ],
)
def test_a_wrong_opening_is_refused(text, said):
    with pytest.raises(UserError, match=said):
        parse(text, "a")


def test_a_recording_needs_the_release_that_made_it(board):
    file = io.StringIO()
    Recorder(board, file)
    assert f"\nrelease {RELEASE}\n" in file.getvalue()
