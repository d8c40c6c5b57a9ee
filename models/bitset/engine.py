"""Choosing the kernel for a problem. Each takes only the rules that it lists, and filter rules."""

import math
from contextlib import closing

from lexact.support.jit import announcing_compilation
from lexact.support.progress import Report

from ..problem.chain import as_chain
from ..problem.problem import Problem
from ..problem.tile_bag import TileBag
from ..problem.word_set import WordSet
from ..rules.base import Assignments, FilterRule, Rule
from ..rules.objectives import FewestWords, MostLetters, MostWeight
from ..rules.similar import DissimilarWords
from ..rules.words import Order
from ..steps import Goal, Steps
from . import filling, restarts, tries
from .bits import BLOCK
from .chaining import follow_chain
from .covering import cover_letters
from .packing import pack_words
from .tiling import use_tiles

Shape = WordSet | TileBag | None
FEW_SLOTS = 16  # Up to so many, forward checking lists solutions faster than arc consistency.


def unsupported(problem: Problem, shape: Shape, goal: Goal) -> str | None:
    """The part of a problem, if any, that no kernel handles."""
    if isinstance(shape, TileBag) or _is_packing(shape) or _is_covering(problem, shape, goal):
        return None
    if any(slot.shorter for slot in problem.slots):
        return None if as_chain(problem) else "optional slots or free lengths in this model"
    other = _other_rule(problem, filling.RULES)
    return f"the rule {type(other).__name__} in this model" if other else None


def is_dominant(problem: Problem, shape: Shape, goal: Goal) -> bool:
    """Whether CP-SAT would not do better. Nor can it take over a listing that has begun."""
    if goal is Goal.BEST:
        return _is_covering(problem, shape, goal)
    return goal is Goal.ALL or _is_packing(shape)


def run_bitset(
    problem: Problem, shape: Shape, goal: Goal, seed: int | None, report: Report
) -> Steps:
    """Every solution, or for the goal `BEST` ever better ones."""
    steps = _kernel(problem, shape, goal, seed)
    with closing(steps):
        while True:
            with announcing_compilation(report):  # Not around the yield: the caller may compile.
                step = next(steps, None)
            if step is None:
                return
            yield step


def _kernel(problem: Problem, shape: Shape, goal: Goal, seed: int | None) -> Steps:
    if isinstance(shape, TileBag):
        steps = use_tiles(shape, goal is Goal.BEST and type(problem.objective) is FewestWords)
    elif shape and _is_covering(problem, shape, goal):
        return cover_letters(shape)
    elif shape and _is_packing(shape):
        steps = pack_words(shape)
    elif any(slot.shorter for slot in problem.slots) and (chain := as_chain(problem)):
        heaviest = goal is Goal.BEST and isinstance(problem.objective, MostWeight)
        steps = follow_chain(chain, heaviest, seed)
    elif not shape and _takes_restarts(problem, goal, seed):
        return restarts.search_with_restarts(problem, goal, seed or 0)
    elif not shape and _takes_tries(problem):
        steps = tries.walk_tries(problem)
    else:
        if shape:  # It may have merged anagrams.
            problem.domains = [shape.words] * shape.count
        steps = filling.fill_slots(problem)
    for rule in problem.each(DissimilarWords):
        steps = _obeying(rule, problem, steps)
    return _ever_better(problem, steps) if goal is Goal.BEST else steps


def _other_rule(problem: Problem, listed: tuple[type[Rule], ...]) -> Rule | None:
    """Similar words are rare, so a kernel that lacks that rule has its solutions sifted."""
    others = (rule for rule in problem.rules if type(rule) not in (*listed, DissimilarWords))
    return next((rule for rule in others if not isinstance(rule, FilterRule)), None)


def _is_covering(problem: Problem, shape: Shape, goal: Goal) -> bool:
    if not isinstance(shape, WordSet) or shape.disjoint or shape.required_letters:
        return False
    return goal is Goal.BEST and shape.fits_masks and type(problem.objective) is MostLetters


def _is_packing(shape: Shape) -> bool:
    return isinstance(shape, WordSet) and shape.disjoint and shape.fits_masks


def _takes_restarts(problem: Problem, goal: Goal, seed: int | None) -> bool:
    if _other_rule(problem, restarts.RULES) or len(problem.lexicon.alphabet) > BLOCK:
        return False
    if goal is Goal.BEST:
        return isinstance(problem.objective, MostWeight)
    if seed is not None or (goal is Goal.FIRST and problem.objective):
        return True  # No other kernel lets chance or weights order the words.
    return not _is_dense(problem) and (goal is Goal.FIRST or len(problem.slots) > FEW_SLOTS)


def _takes_tries(problem: Problem) -> bool:
    """Tries prune by no order, which costs little only where it is one of two groups."""
    orders = sum(len(order.groups) for order in problem.each(Order))
    listed = not _other_rule(problem, tries.RULES) and orders <= 2
    return listed and _is_dense(problem) and tries.fits_tries(problem)


def _is_dense(problem: Problem) -> bool:
    """Whether each slot crosses a third of all, so a bad choice shows in any order of cells."""
    crossed = (len(problem.positions(slot)) - 1 for slot in problem.slots)
    return all(3 * count >= len(problem.slots) for count in crossed)


def _obeying(rule: Rule, problem: Problem, steps: Steps) -> Steps:
    for step in steps:
        yield step._replace(rows=step.rows[rule.holds(Assignments(problem.lexicon, step.rows))])


def _ever_better(problem: Problem, steps: Steps) -> Steps:
    """Optimise by scoring every solution."""
    assert problem.objective is not None
    best = -math.inf
    for step in steps:
        scores = problem.objective.score(Assignments(problem.lexicon, step.rows))
        better = [scores.argmax()] if len(scores) and scores.max() > best else []
        best = float(scores.max()) if better else best
        yield step._replace(rows=step.rows[better], score=best)
