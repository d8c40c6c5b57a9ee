"""What a search returns."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from lexact.support.display import Table, html_of
from lexact.support.errors import InputError
from lexact.support.status import Status
from lexact.support.text import counted
from lexact.wordlists import letters

from .problem.word_set import Anagrams
from .rules.base import Value
from .slots import Cell, Slot, length_to_reach

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar


class Decoder(NamedTuple):
    """What turns a row of numbers into a solution."""

    words: Sequence[str]
    slots: int
    anagrams: Anagrams | None


class Solution:
    """`solution[slot]` is a word and `solution[cell]` a letter, or "" for none."""

    __slots__ = ("_decoder", "_row")

    def __init__(self, decoder: Decoder, row: list[int]) -> None:
        self._decoder, self._row = decoder, row

    @property
    def words(self) -> tuple[str, ...]:
        """The words, in the order in which their slots were made. Empty slots are left out."""
        return tuple(filter(None, self._by_slot))

    @property
    def _by_slot(self) -> tuple[str, ...]:
        return tuple(map(self._decoder.words.__getitem__, self._row[: self._decoder.slots]))

    @property
    def anagrams(self) -> tuple[tuple[str, ...], ...]:
        """For each of `words`, all that it stands for: just itself without `merge_anagrams`."""
        words, slots, anagrams = self._decoder
        return tuple(
            anagrams.of(w) if anagrams else (words[w],) for w in self._row[:slots] if words[w]
        )

    def value(self, variable: "IntVar") -> int:
        """The value of a variable of `WordModel.cp`, or of a negated Boolean."""
        values, index = self._row[self._decoder.slots :], getattr(variable, "index", None)
        if not isinstance(index, int) or not -len(values) <= index < len(values):
            raise InputError(
                f"This solution has no value for {variable}. Ask for one variable, "
                "which the model had before the search."
            )
        return values[index] if index >= 0 else 1 - values[~index]

    def __getitem__(self, place: Slot | Cell) -> str:
        if isinstance(place, Cell):
            spelt = letters(self[place.slot])
            return spelt[place.position] if len(spelt) >= length_to_reach(place.position) else ""
        return self._decoder.words[self._row[place.number]]

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and self._by_slot == other._by_slot

    def __hash__(self) -> int:
        return hash(self.words)

    def __repr__(self) -> str:
        return f"Solution{self.words}"

    def _repr_html_(self) -> str:
        return html_of(self._table())

    def _table(self) -> Table:
        return Table((), [["|".join(words)] for words in self.anagrams])

    def to_dict(self) -> dict[str, Any]:
        return {"words": list(self.words)}


@dataclass(frozen=True)
class Result:
    """One solution or none. With an objective, `value` is its score and none beats `bound`.

    `engine` is the one that ran. If none had to, it is None and `reason` says why.
    """

    status: Status
    solution: Solution | None
    value: Value | None
    bound: Value | None
    engine: str | None
    reason: str | None

    def to_dict(self) -> dict[str, Any]:
        """The keys of `lexact disjoint --best --json`, all but `lists`."""
        solutions = [list(self.solution.words)] if self.solution else []
        return {
            "solutions": solutions,
            "status": self.status.value,
            "value": plain_number(self.value),
            "bound": plain_number(self.bound),
            "count": len(solutions),
            "count_expanded": len(solutions),
            "engine": self.engine,
            "reason": self.reason,
        }

    def __repr__(self) -> str:
        found = " ".join(self.solution) if self.solution else self.reason or "no solution"
        return f"<Result, {standing(self.status, self.value, self.bound)}: {found}>"

    def _repr_html_(self) -> str:
        lines = [standing(self.status, self.value, self.bound), *filter(None, [self.reason])]
        return html_of(lines, self.solution._table() if self.solution else [])


@dataclass(frozen=True)
class Tally:
    """How many solutions were found, which are all there are only if `complete`.

    `count_expanded` tells merged anagrams apart. `engine` and `reason` are as in `Result`.
    """

    status: Status
    count: int
    count_expanded: int
    complete: bool
    engine: str | None
    reason: str | None

    def to_dict(self) -> dict[str, Any]:
        """The keys of `lexact disjoint --json`, all but `solutions` and `lists`."""
        return asdict(self) | {"status": self.status.value}

    def _repr_html_(self) -> str:
        found = counted(self.count, "solution")
        if self.count_expanded != self.count:
            found += f" ({self.count_expanded:,} with anagrams told apart)"
        others = "there are no others" if self.complete else "there may be others"
        return html_of([f"{found}, and {others}.", *filter(None, [self.reason])])


def plain_number(value: Value | None) -> float | None:
    """As JSON can hold it."""
    return float(value) if isinstance(value, Fraction) else value


def standing(status: Status, value: Value | None, bound: Value | None) -> str:
    """Such as `feasible, value 24, bound 25`."""
    numbers = {"value": value, "bound": None if bound == value else bound}
    known = (f"{name} {plain_number(n)}" for name, n in numbers.items() if n is not None)
    return ", ".join([status.value, *known])
