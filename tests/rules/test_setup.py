from tabletimer.rules.question import Question, read_answers, take_answers, write_answers
from tabletimer.rules.setup import Setup
from tabletimer.saving import old_saves
from tabletimer.saving.record import Reader, encode

# In format version 2, these two had the same tag.
BANK, BONUS = Question("bank", range(9), 1), Question("bonus", range(9), 2)


def test_a_new_question_is_never_handed_the_answer_of_another():
    saved = write_answers([BONUS], {"bonus": 7})
    assert read_answers([BANK, BONUS], Reader(encode(saved))) == {"bank": 1, "bonus": 7}


def test_two_answers_that_shared_a_tag_in_version_2_keep_their_order():
    reader = Reader(encode([2, 8058, 8058, 5, 6]))
    reader.version = 2
    by_tag = old_saves.read_answers([BANK, BONUS], reader, None)
    assert take_answers([BANK, BONUS], by_tag) == {"bank": 5, "bonus": 6}


def test_an_answer_that_is_no_longer_offered_becomes_the_first_that_is():
    narrower, replaced = Question("bonus", range(3, 6), 4), []
    saved = write_answers([BONUS], {"bonus": 7})
    assert read_answers([narrower], Reader(encode(saved)), replaced=replaced) == {"bonus": 3}
    assert replaced == ["bonus"]
    assert Setup([narrower], {"bonus": 7}).choice.value == 3
