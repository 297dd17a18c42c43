"""The entries that answer no step: a player who joins, an early end, and a correction.

A correction is an entry for each number that it changed. The first entry of a change has as its extra how far
the step on screen had come (see Draft.depth), so that BACK reaches it in its turn. The others have FOLLOWS.
"""

from micropython import const

from tabletimer.rules.script.journal import Journal
from tabletimer.rules.script.run import Run

JOIN = const(-1)  # its value is the newcomer's score
END = const(-2)  # its value is 1 if the round that was under way is left out
FOLLOWS = const(-1)
_FIRST_CORRECTION = const(-3)
_MOST_ITEMS = const(16)


def correction_head(index: int, item: int) -> int:
    """For the script's `corrections[index]`. If that is a list, `item` is the player from 1."""
    return _FIRST_CORRECTION - index * _MOST_ITEMS - item


def corrected_by(head: int) -> tuple[int, int]:
    return divmod(_FIRST_CORRECTION - head, _MOST_ITEMS)


def apply_change(journal: Journal, run: Run) -> Run | None:
    """Of the entry at the run's position. Returns the run that goes on, or None if the entry does not fit."""
    head, value, _ = journal.entry(run.position)
    table = run.table
    if head <= _FIRST_CORRECTION:
        return _correct(journal, run, head, value)
    if not run.step:
        return None
    if head == JOIN:
        table.scores.append(value)
        for old, seen in table.kit_replaced:  # the script may still hold one
            old.append(value)
            seen.append(value)
        if table.kit_before_round:
            table.kit_before_round[0].append(value)
    else:
        run.ended_early = True
        if value and table.kit_mid_round and table.kit_before_round:
            scores, table.kit_out = table.kit_before_round
            table.scores = list(scores)
    run.position += 1
    return run


def _correct(journal: Journal, run: Run, head: int, value: int) -> Run | None:
    try:
        _set(journal, run, head, value)
    except (LookupError, AttributeError):  # the script has been edited since
        return None
    run.position = end = run.position + 1
    if end < journal.end() and journal.entry(end)[0] < 0 and journal.entry(end)[2] == FOLLOWS:
        return run
    answered = end  # the position after the last answer
    while answered > journal.first and journal.entry(answered - 1)[0] <= _FIRST_CORRECTION:
        answered -= 1
    if not run.step and answered > journal.first and journal.entry(answered - 1)[0] >= 0:
        run = _decided_again(journal, answered, end)
    if journal.extras.after_correction:
        is_untouched = not max([journal.entry(at)[2] for at in range(answered, end)])
        journal.extras.after_correction(run.table, is_untouched and run.round_began_at == answered)
        if run.table.kit_end:
            run.stop()
    return run


def _decided_again(journal: Journal, answered: int, end: int) -> Run:
    """The same change is made before the last answer, so that the script decides again whether it ends."""
    corrected = {journal.entry(at)[0]: journal.entry(at)[1] for at in range(answered, end)}
    run, uncorrected = journal.run_to(answered - 1), journal.run_to(answered)
    for head, value in corrected.items():
        _set(journal, run, head, _get(journal, run, head) + value - _get(journal, uncorrected, head))
    run.makes_marks = False  # the table was never like this
    run.answer(*journal.entry(answered - 1)[1:])
    for head, value in corrected.items():
        _set(journal, run, head, value)
    run.makes_marks, run.position = True, end
    return run


def _get(journal: Journal, run: Run, head: int) -> int:
    index, item = corrected_by(head)
    value = getattr(run.table, journal.extras.corrections[index].field)
    return value[item - 1] if item else value  # type: ignore[no-any-return]


def _set(journal: Journal, run: Run, head: int, value: int) -> None:
    (index, item), table = corrected_by(head), run.table
    field, change = journal.extras.corrections[index].field, value - _get(journal, run, head)
    if field == "scores":
        old = table.scores
        table.kit_replaced += ((old, list(old)),)
        table.kit_scores = list(old)
        if table.kit_before_round:
            table.kit_before_round[0][item - 1] += change
    if item:
        getattr(table, field)[item - 1] = value
    else:
        setattr(table, field, value)
