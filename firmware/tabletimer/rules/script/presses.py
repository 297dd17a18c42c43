"""What the buttons do to a script's play. This is in memory only while the play is on screen."""

from tabletimer.rules import events
from tabletimer.rules.script.drafts import Draft, TimerDraft
from tabletimer.rules.script.play import ScriptPlay
from tabletimer.rules.script.steps import Counter, Timer


def go(play: ScriptPlay) -> str:
    draft, play.revival, play.backed = play.draft, [], False
    assert draft
    if isinstance(play.asked, Counter) and not draft.depth():
        draft.marked = (draft.marked + 1) % len(play.table.scores)
        return events.CLICK
    if not isinstance(draft, TimerDraft) or (draft.step.until_go and draft.countdown.ticking):
        return _confirm(play, draft)
    play.forget_tip()
    return draft.countdown.toggle()


def adjust(play: ScriptPlay, direction: int) -> str:
    draft, timing, play.backed = play.draft, play.timing(), False
    if not (draft and play.asked):
        return events.NOTHING
    if timing and isinstance(draft, TimerDraft) and draft.step.spends:
        if not draft.countdown.seconds():
            return events.NOTHING
        if not play.value_of(play.journal.extras.tokens[direction < 0]):
            return events.REFUSE
    event = draft.adjust(direction)
    if event and (timing or not draft.countdown):
        play.forget_tip()
    is_last = event == events.WORD and isinstance(draft, TimerDraft) and draft.is_counted_out()
    return end_early(play) if is_last else event


def time_up(play: ScriptPlay) -> None:
    assert play.draft
    play.revival = []
    _confirm(play, play.draft)


def end_early(play: ScriptPlay) -> str:
    draft = play.draft
    assert isinstance(draft, TimerDraft)
    event = _confirm(play, draft)
    if draft.is_counted_out():
        draft.back(False)  # if that last one was a slip, BACK brings the timer back without it
    draft.revived = True
    play.revival = draft.state()
    return event


def back(play: ScriptPlay) -> str:
    journal, draft, found = play.journal, play.draft, play.unconfirmed()
    position, play.backed, play.copied = journal.run.position, True, False
    start = _start_of_last_change(play)
    if start < position and (play.finished() or not draft or draft.depth() <= journal.entry(start)[2]):
        journal.seek(start)
        play.show(found)
        return events.UNDO
    if play.refuses_back():
        return events.REFUSE
    was_ticking = bool(play.countdown and play.countdown.ticking)
    gives_way = position > journal.first and bool(play.revival or getattr(play.asked, "running", False))
    event = draft.back(gives_way and start == position) if draft else events.LEAVE
    if event == events.LEAVE and position == journal.first:
        return event
    # A word that is taken off a running timer is not remembered, because the turn goes on.
    is_taken = event == events.LEAVE or (event and not was_ticking and draft and not draft.keeps_later)
    if is_taken and not play.tip and journal.next_answer() == journal.end():
        play.tip = found
    return _step_back(play, position - 1) if event == events.LEAVE else event


def put_back(play: ScriptPlay, as_it_was: bool = False) -> str:
    """A number that was changed on screen is confirmed first, unless all is to be `as_it_was`."""
    journal, found, start = play.journal, play.unconfirmed(), play.journal.next_answer()
    play.revival, play.backed, play.table.kit_sound = [], False, ""
    journal.forward(start)
    draft = play.draft
    if draft and play.remembered() and not as_it_was:
        if draft.keeps_later:
            _enter(play, draft)
        elif draft.revived and start + 1 == journal.end():
            play.revival = draft.state()  # so that BACK revives it again
    journal.forward(journal.end())
    if journal.run.position == journal.end() and play.is_at_tip():
        found, play.tip = play.tip, []
    elif journal.run.position > start:
        found = []
    play.show(found)
    return play.table.kit_sound if play.finished() and play.table.kit_sound else events.CONFIRM


def _start_of_last_change(play: ScriptPlay) -> int:
    """Of the correction, join or end just before the cursor. If there is none, it is the cursor."""
    journal = play.journal
    position = journal.run.position
    while position > journal.first and journal.entry(position - 1)[0] < 0:
        position -= 1
        if journal.entry(position)[2] >= 0:
            break
    return position


def _step_back(play: ScriptPlay, position: int) -> str:
    value, revival, play.revival = play.journal.entry(position)[1], play.revival, []
    play.journal.seek(position)
    play.show(revival)
    if getattr(play.asked, "spends", False):
        play.spent[position] = 0 if revival else value
    return events.UNDO


def _confirm(play: ScriptPlay, draft: Draft) -> str:
    journal = play.journal
    if journal.next_answer() > journal.run.position:  # only holding GO puts such an entry back
        play.copy_once()
        journal.replace(journal.run.position, journal.next_answer(), [])
    play.table.kit_sound = ""
    _enter(play, draft)
    play.show()
    if isinstance(play.draft, TimerDraft) and play.asked:
        _start_if_due(play, draft, play.draft)
    return play.table.kit_sound or events.CONFIRM


def _start_if_due(play: ScriptPlay, before: Draft, draft: TimerDraft) -> None:
    if draft.step.until_go and play.remembered():
        return  # a turn that was already ended stays paused when it is passed again
    if isinstance(before.step, Timer) and before.step.runs_on and before.countdown:
        from tabletimer.rules.script.countdowns import following

        play.forget_tip()
        draft.countdown = following(before.countdown, draft.step, draft.countdown)
    elif draft.step.running:
        draft.countdown.toggle()


def _enter(play: ScriptPlay, draft: Draft) -> None:
    """At the cursor, in place of any answer that is remembered there."""
    journal, entry, old = play.journal, draft.entry(), play.remembered()
    position = journal.run.position
    is_last = position + 1 >= journal.end()
    if old and draft.keeps_later:
        if old[1] != entry[1]:
            if not is_last:
                play.copy_once()
            journal.replace(position, position + 1, entry)
    elif old and old[1] == entry[1] and (draft.revived if draft.countdown else old[2] == entry[2]):
        journal.replace(position, position + 1, entry)  # only a timer's time can differ
    else:
        play.forget_ahead(bool(old) and is_last and draft.is_fix_of(old))
        journal.numbers += entry
    journal.forward(position + 1)
