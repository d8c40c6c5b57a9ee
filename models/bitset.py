"""The compiled engine, which has a kernel for each shape of model."""

import math
from contextlib import closing

from lexact.models.covering import cover_letters
from lexact.models.filling import fill_slots
from lexact.models.packing import pack_words
from lexact.models.plan import Plan
from lexact.models.rules import Batch, MostLetters
from lexact.models.selection import Selection
from lexact.models.steps import Steps
from lexact.support.jit import announcing_compilation
from lexact.support.progress import Report


def run_bitset(plan: Plan, selection: Selection | None, optimise: bool, report: Report) -> Steps:
    """Every solution, or with `optimise` ever better ones."""
    if selection and optimise and selection.is_cover(plan.objective):
        steps = cover_letters(selection)
    elif optimise:
        steps = _ever_better(plan, _every_solution(plan, selection))
    else:
        steps = _every_solution(plan, selection)
    with closing(steps):
        while True:
            with announcing_compilation(report):  # Not around the yield: the caller may compile.
                step = next(steps, None)
            if step is None:
                return
            yield step


def _every_solution(plan: Plan, selection: Selection | None) -> Steps:
    if selection and selection.disjoint and selection.fits_masks:
        return pack_words(selection)
    if selection:  # It may have merged anagrams.
        plan.domains = [selection.words] * selection.count
    return fill_slots(plan)


def _ever_better(plan: Plan, steps: Steps) -> Steps:
    """Optimise by scoring every solution."""
    assert plan.objective is not None
    best, bound = -math.inf, None
    if isinstance(plan.objective, MostLetters):  # A cell holds one letter.
        bound = min(len(plan.variables(plan.objective.cells)), len(plan.lexicon.alphabet))
    for step in steps:
        scores = plan.objective.score(Batch(plan.lexicon, step.rows))
        better = [scores.argmax()] if len(scores) and scores.max() > best else []
        best = float(scores.max()) if better else best
        yield step._replace(rows=step.rows[better], score=best, bound=bound)
