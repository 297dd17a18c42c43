"""What a script can ask of the kit beside its steps. docs/reference.md explains each."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from tabletimer.rules.script.steps import Step
    from tabletimer.rules.script.table import Table

    Values = dict[str, Any]
    Hook = Callable[..., Any]


def for_setup(value: "Any", setup: "Values") -> "Any":
    """Some arguments may be a function of the setup's answers."""
    return value(setup) if callable(value) else value


class Depends:
    """A question of the setup that depends on earlier answers. Each argument is a function of those."""

    def __init__(
        self,
        step: "Step | None",
        when: "Hook | None" = None,  # whether it is asked
        only: "Hook | None" = None,  # the options or numbers that are offered
        place: "Hook | None" = None,
        kept_as: "Hook | None" = None,  # the name under which its answer is kept, at once
    ) -> None:
        self.step, self.when, self.only, self.place, self.kept_as = step, when, only, place, kept_as


class Correctable:
    """A field of the table that "Correct the score" asks for. For a list, it asks for each player's."""

    def __init__(
        self,
        field: str,
        values: "Sequence[int] | Hook" = range(-999_999, 1_000_000),
        place: "int | Hook" = 1,
        words: "dict[int, str] | None" = None,
    ) -> None:
        self.field, self.values, self.place, self.words = field, values, place, words


class Extras:
    def __init__(
        self,
        who: str = "",
        joins_up_to: int = 0,
        can_end: bool = True,
        tokens: "Sequence[str]" = (),
        corrections: "Sequence[Correctable]" = (),
        corrects_result: bool = True,
        after_correction: "Callable[[Table, bool], None] | None" = None,
        screens: "dict[str, Hook] | str | None" = None,
        setup_screens: "dict[str, Hook] | str | None" = None,
        status: "Hook | None" = None,
        setup_status: "Hook | None" = None,
        describe_setup: "Hook | None" = None,
        record: "Hook | None" = None,
        next_setup: "Callable[[Table], Values] | None" = None,
    ) -> None:
        self.who, self.joins_up_to, self.can_end, self.tokens = who, min(joins_up_to, 12), can_end, tokens
        self.screens, self.setup_screens = screens or {}, setup_screens or {}
        self.corrections, self.corrects_result = corrections or (Correctable("scores"),), corrects_result
        self.after_correction, self.status, self.setup_status = after_correction, status, setup_status
        self.describe_setup, self.record, self.next_setup = describe_setup, record, next_setup
