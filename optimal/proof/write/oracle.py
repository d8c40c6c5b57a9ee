"""All that the prover asks of the search, in the checker's numbers for the candidates."""

import copy
from functools import cache

import numpy as np

from ...rules.notation import text_of
from ...rules.objective import Goal
from ...search.compiled import CompiledEngine
from ...search.kernel.learning import find_core
from ...search.kernel.node import cost_of_position
from ...tables import groups
from ..check.format import Array
from ..check.referee import Referee
from ..check.start import Start

SYMMETRY_CELLS = 1 << 24  # For each opener. Leaving symmetries out only makes the proof longer.


class Oracle:
    """Guesses have the same numbers on both sides."""

    def __init__(self, engine: CompiledEngine, referee: Referee, start: Start) -> None:
        self._engine, self._opening = engine, start.opening
        number_of = {text_of(secret): i for i, secret in enumerate(engine.indexed.secrets)}
        self._secrets = np.array([number_of[referee.texts[p]] for p in start.candidates.tolist()])
        self._candidates = np.argsort(self._secrets)
        self._candidate_of = self._candidates.tolist()
        self.referee = referee if referee.statement.mode == "strict" else self._tabulated(referee)
        size = len(engine.table.secret_of)
        most = SYMMETRY_CELLS // size
        self._fixing = cache(groups.elements_fixing(engine.generators, size, most))
        engine.take_symmetries(self._fixing)
        self.generators = np.array(engine.generators, np.uint16).reshape(-1, size)

    def part_bounds(
        self, goal: Goal, path: tuple[int, ...], witness: int, guess: int, cutoff: int
    ) -> dict[int, int]:
        """Lower bounds that bring a guess's cost to `cutoff`, each by a candidate of its part."""
        engine, depth = self._engine, len(path)
        fixed = self._opening[depth:] or [guess]
        search = engine.search_at(goal, path, int(self._secrets[witness]), *fixed)
        cost_of_position(search, depth, cutoff)
        engine.check_running()
        parts = search.work.parts[depth, : search.work.frames[depth]["part_count"]]
        firsts = search.work.secrets[depth + 1].take(parts["start"]).tolist()
        candidates = map(self._candidate_of.__getitem__, firsts)
        return dict(zip(candidates, parts["bound"].tolist(), strict=True))

    def core(self, goal: Goal, path: tuple[int, ...], witness: int) -> Array:
        """A few of a position's candidates that three guesses cannot finish, or none."""
        search = self._engine.search_at(goal, path, int(self._secrets[witness]))
        number, nogoods = find_core(search, len(path)), search.work.nogoods
        return np.sort(self._candidates[nogoods.secrets[1, number, : nogoods.sizes[1, number]]])

    def images(self, symmetries: Array, candidates: Array | int) -> Array:
        """Where symmetries send candidates."""
        table = self._engine.table
        twins = table.secret_of[symmetries[..., table.guess_of[self._secrets[candidates]]]]
        images: Array = self._candidates[twins]
        return images

    def fixing(self, opener: int) -> Array:
        """Symmetries of the start that fix the opening, or else this opener."""
        return self._fixing((self._opening or [opener])[-1])

    def _tabulated(self, referee: Referee) -> Referee:
        """The referee, reading replies from the search's table. It is only asked for them all."""
        table, tabulated = self._engine.table, copy.copy(referee)

        def replies(guesses: Array, _: Array) -> Array:
            return table.codes[guesses].take(self._secrets, axis=1)

        def wins(guesses: Array, secrets: Array) -> Array:
            won: Array = replies(guesses, secrets) == table.win_code[guesses, None]
            return won

        vars(tabulated).update(replies=replies, wins=wins)
        return tabulated
