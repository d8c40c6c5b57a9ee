"""The compiled engine, which has a kernel for each shape of model."""

from contextlib import closing

from lexact.models.covering import cover_letters
from lexact.models.filling import fill_slots
from lexact.models.packing import pack_words
from lexact.models.plan import Plan
from lexact.models.selection import Selection
from lexact.models.steps import Steps
from lexact.support.jit import announcing_compilation
from lexact.support.progress import Report


def run_bitset(plan: Plan, selection: Selection | None, optimise: bool, report: Report) -> Steps:
    """Every solution, or with `optimise` ever better ones."""
    if selection and optimise:
        steps = cover_letters(selection)
    elif selection and selection.disjoint and selection.fits_masks:
        steps = pack_words(selection)
    else:
        if selection:  # It may have merged anagrams.
            plan.domains = [selection.words] * selection.count
        steps = fill_slots(plan)
    with closing(steps):
        while True:
            with announcing_compilation(report):  # Not around the yield: the caller may compile.
                step = next(steps, None)
            if step is None:
                return
            yield step
