"""Filling a crossword grid."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Unpack, cast

from lexact.support.deadline import Deadline
from lexact.support.errors import InputError
from lexact.support.files import PathLike
from lexact.support.progress import Progress, as_report
from lexact.support.status import Interrupted, Status
from lexact.wordlists import WordSource, letters, load_words, plain_letters

from ..model import WordModel
from ..results import Result, Solution, plain_number
from ..rules.base import Value
from ..rules.objectives import MostWeight
from ..rules.similar import similar_to
from ..search import SearchOptions
from ..slots import Cell, Slot
from .attempts import CONFLICT_EFFORT, highest_floor, small_conflict
from .files import FILE_NAME, read_file
from .fills import Fill
from .grids import OPEN, Entry, Grid, Square, read_rows
from .lists import usable_words

NAMED = 12  # A reason names the entries of a conflict, if there are no more than these.


class Crossword:
    """A grid in which every run of two or more cells is a word, and no word occurs twice.

    `grid` is the path of a file, or text in which `#` is a block, `.` an open cell and a letter a
    given one, and rows end at a line end or `/`. With `empty`, its letters are dropped. An entry
    that is given in full need not be on the list, and then scores 0. Unless `allow_similar`, no
    entry is another plus s, es, d, ed or ing, except where both are given. Rules may be added to
    `model`, in terms of `slots`, which has the slot of each entry by its name.

    >>> Crossword("a./..", {"as": 50, "at": 40, "so": 50, "to": 50, "an": 9}).fill(best=True).score
    190
    """

    def __init__(
        self,
        grid: PathLike | Grid,
        words: WordSource = "english",
        *,
        min_score: float | None = None,
        allow_similar: bool = False,
        empty: bool = False,
    ):
        self.words = load_words(words, scored=True)
        if not isinstance(grid, Grid):
            is_typed = isinstance(grid, str) and not FILE_NAME.search(grid)
            grid = read_rows(str(grid)) if is_typed else read_file(grid, empty)
        self._grid = grid.changed(lambda at: OPEN if empty else self.words.normalise(grid[at]))
        self._entries, self._allow_similar = self._grid.entries, allow_similar
        least = None if min_score is None else Decimal(str(min_score))
        if least is not None and not least.is_finite():
            raise InputError(f"{min_score} is not a score. Give a number.")
        if least is not None and least > 0:
            self._need_scores("a least score")
        self._min_score = None if least is None else _exact(least)
        given = [entry.pattern for entry in self._entries if entry.is_given]
        self.model = model = WordModel(usable_words(self.words, least, given))
        self.slots: dict[str, Slot] = {}
        # Without a word of some entry's length there is no slot for it, and so no model.
        if {len(letters(entry.pattern)) for entry in self._entries} <= set(model.words.lengths):
            self.slots, self._cells = self._state(model, self._entries)
            model.maximise_weight(self.slots.values())
            self._weights = cast(MostWeight, model._objective).weights
            self._own_rules = len(model._rules)

    def fill(self, *, best: bool = False, **options: Unpack[SearchOptions]) -> Fill:
        """One fill, or with `best` the one of the highest total score.

        Without `best` or a `min_score`, its lowest score is as high as a short search can make it.
        Ctrl-C raises `Interrupted`, whose result `read` turns into the best fill so far.
        """
        if best:
            self._need_scores("a best fill")
        deadline = Deadline(options.get("time_limit"))
        if not self.slots:
            return self.read(Result(Status.INFEASIBLE, None, None, None, None, None))
        open_slots = [self.slots[entry.name] for entry in self._entries if not entry.is_given]
        if best or self._min_score is not None or not open_slots:
            result = self.model.solve(optimise=best, **options)
        else:
            result = highest_floor(self.model, open_slots, self._weights, options)
        try:
            return self._read(result, deadline, options)
        except KeyboardInterrupt:
            raise Interrupted(result) from None

    def read(self, result: Result) -> Fill:
        """A result of `model` as a fill. It makes no search for a small conflict."""
        return self._read(result, Deadline(0), {})

    def _state(
        self, model: WordModel, entries: Sequence[Entry]
    ) -> tuple[dict[str, Slot], dict[tuple[Square, int], Cell]]:
        """Add these entries to a model. Returns their slots, and each square's cells by letter."""
        slots: dict[str, Slot] = {}
        cells: dict[tuple[Square, int], Cell] = {}
        for entry in entries:
            places = [(at, i) for at in entry.squares for i in range(len(letters(self._grid[at])))]
            slots[entry.name] = slot = model.slot(len(places))
            model.fix(slot, entry.pattern)
            for place, cell in zip(places, slot, strict=True):
                if cells.setdefault(place, cell) != cell:
                    model.cross(cells[place], cell)
        model.distinct_words(slots.values())
        open_slots = [slots[entry.name] for entry in entries if not entry.is_given]
        if open_slots and not self._allow_similar:
            model.dissimilar_words(open_slots)
            if given := [entry.pattern for entry in entries if entry.is_given]:
                model.ban_words([word for x in given for word in similar_to(x)], open_slots)
        return slots, cells

    def _read(self, result: Result, deadline: Deadline, options: SearchOptions) -> Fill:
        solution, reason, conflict = result.solution, result.reason, list[Entry]()
        if result.status is Status.INFEASIBLE:
            fault = None if result.engine else next(self._faults(), None)
            conflict, reason = fault or self._explain(reason, deadline, options)
        layout = self._filled(solution) if solution else self._grid
        entries = {name: solution[slot] for name, slot in self.slots.items()} if solution else {}
        counts = self.model.words.counts or {}
        scores = {name: _exact(counts[word]) for name, word in entries.items()}
        chosen = [entry.name for entry in self._entries if solution and not entry.is_given]
        return Fill(
            result.status,
            tuple(map("".join, layout.typed())) if solution else None,
            entries,
            result.value,
            result.bound,
            result.engine,
            reason,
            scores,
            min(map(scores.__getitem__, chosen), default=None),
            self._min_score,
            tuple(entry.name for entry in conflict),
            layout,
            tuple(sorted(chosen, key=scores.__getitem__)) if self.words.counts else (),
        )

    def _filled(self, solution: Solution) -> Grid:
        filled: dict[Square, str] = defaultdict(str)
        for (square, _), cell in self._cells.items():
            filled[square] += solution[cell]
        return self._grid.changed(lambda square: filled[square] or self._grid[square])

    def _need_scores(self, purpose: str) -> None:
        if self.words.counts is None:
            raise InputError(
                f"{self.words.name} has no scores, which {purpose} needs. "
                "Use a list with lines like WORD;50."
            )

    def _faults(self) -> Iterator[tuple[list[Entry], str]]:
        """Entries that no word fits, or that are given twice."""
        given: dict[str, Entry] = {}
        by_length = defaultdict(list)
        for spelt in map(plain_letters, self.model.words):
            by_length[len(spelt)].append(spelt)
        least = plain_number(self._min_score)
        word = "word" if least is None else f"word that scores {least} or more"
        # Entries of a length that no word has come first.
        for entry in sorted(self._entries, key=lambda e: len(letters(e.pattern)) in by_length):
            pattern, (row, column) = plain_letters(entry.pattern), entry.squares[0]
            wanted = [(i, c) for i, c in enumerate(pattern) if c != OPEN]
            if not any(all(w[i] == c for i, c in wanted) for w in by_length.get(len(pattern), ())):
                place = f"at row {row + 1}, column {column + 1}"
                yield [entry], f"no {word} fits {entry.name}, '{entry.pattern}', {place}"
            if entry.is_given and (twin := given.setdefault("".join(pattern), entry)) != entry:
                yield [twin, entry], f"{twin.name} and {entry.name} are both '{entry.pattern}'"

    def _explain(
        self, reason: str | None, deadline: Deadline, options: SearchOptions
    ) -> tuple[list[Entry], str]:
        """Entries that cannot be filled together, and that as a clause with the rules."""
        report, everything = as_report(options.get("progress")), self._entries

        def attempt(entries: list[Entry]) -> Result:
            done = len(everything) - len(entries)
            report(Progress("Narrowing down the conflict", done, len(everything)))
            self._state(model := self.model._blank(), entries)
            timed = SearchOptions(seed=0, time_limit=deadline.seconds_left)
            return model._attempt([], CONFLICT_EFFORT, timed)

        # From the top down, so that a run of entries is a part of the grid.
        by_place = sorted(everything, key=lambda entry: entry.squares[len(entry.squares) // 2])
        kept = small_conflict(by_place, attempt, deadline)
        conflict = [entry for entry in everything if entry in kept]
        rules = ["no word twice", *["no similar entries"] * (not self._allow_similar)]
        if self._min_score is not None:
            rules.insert(0, f"scores of {plain_number(self._min_score)} or more")
        has_added = len(self.model._rules) > self._own_rules or self.model._touched()
        if has_added and conflict == everything:  # A smaller one was refuted without those.
            rules.append(f"the added rules ({reason})" if reason else "the added rules")
        names = [entry.name for entry in conflict]
        subject = _listed(names) if len(names) <= NAMED else f"{len(names)} entries"
        clause = f"{subject} cannot be filled{' together' * (len(names) > 1)} with {_listed(rules)}"
        squares = {square for entry in conflict for square in entry.squares}
        crossed = [
            f"{entry.name} '{entry.pattern}'"
            for entry in everything
            if entry.is_given and entry not in kept and not squares.isdisjoint(entry.squares)
        ]
        return conflict, f"{clause}, given {_listed(crossed)}" if crossed else clause


def _exact(score: Decimal) -> Value:
    return int(score) if score == int(score) else Fraction(score)


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
