"""The certificate of a proven result: its statement, its strategy, and the proofs that it needs."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lexact.support.deadline import Deadline
from lexact.support.jit import announcing_compilation
from lexact.support.progress import Progress

from ...result import Result
from ...rules.notation import Guess, text_of
from ...rules.objective import INFEASIBLE, NO_CAP, WORST, Blend, Goal
from ...search.compiled import CompiledEngine
from ...search.engine import Engine
from ...search.root.objectives import blend_for
from ...search.run.runner import Runner
from ...trees.strategy import Strategy
from ..check.checker import is_lost, is_over, priced_tables
from ..check.format import CLAIM, IMAGE, NOGOODS, USE, VERSION, Certificate, Proof, Statement
from ..check.goals import rates_of
from ..check.referee import Referee, feedback_of
from ..check.start import Start, start_of
from ..check.tables import WIN, Tables, build_tables
from ..check.workers import Workers
from .oracle import Oracle
from .prover import Prover


def certify(
    result: Result, runner: Runner | None, deadline: Deadline, score_bytes: int | None = None
) -> Certificate:
    """A result that took no search has no `runner`. `score_bytes` is from `share_budget`."""
    position, game = result.position, result.position.game
    # The proof numbers guesses as the search does, so the legal ones come first in its order.
    ordered = runner.engine.indexed.guesses if runner else []
    number_of = {guess: i for i, guess in enumerate(dict.fromkeys([*ordered, *game.guesses]))}
    statement = Statement(
        feedback=feedback_of(game),
        ending=game.ending.name,
        guesses=[*map(text_of, number_of)],
        secrets=[*map(text_of, game.secrets)],
        weights=[game.weights[secret] for secret in game.secrets] if game.weighted else None,
        weight_scale=game.weight_scale,
        mode=game.mode,
        max_guesses=game.max_guesses,
        moves=[text_of(move.guess) for move in position.moves],
        witness=text_of(position.candidates[0]),
        opening=[*map(text_of, result.opening)],
        objectives=[*map(str, result.question.objectives)],
        values=result.values,
    )
    referee = Referee(statement, VERSION, game)
    start = start_of(referee)
    texts = [referee.texts[place] for place in start.candidates.tolist()]
    images: dict[bytes, int] = {}
    if runner:
        proofs = _proofs(result, runner, referee, start, images, score_bytes)
    elif is_over(referee, start) or is_lost(start):
        proofs = []
    else:
        proofs = [_proof_of_no_end(referee, start, deadline)]
    order = dict(zip(texts, start.numbers, strict=True))
    strategy = [number_of[guess] for guess in _preorder(result.strategy, order)]
    return Certificate(statement, strategy, proofs, np.frombuffer(b"".join(images), IMAGE))


def _preorder(root: Strategy | None, order: dict[str, int]) -> Iterator[Guess]:
    """A strategy's guesses, with its branches in the order of their lowest candidates."""
    if root:
        yield root.guess
        lowest = {min(order[text_of(s)] for s in b.lengths()): b for b in root.branches.values()}
        for number in sorted(lowest):
            yield from _preorder(lowest[number], order)


def _proofs(
    result: Result,
    runner: Runner,
    referee: Referee,
    start: Start,
    images: dict[bytes, int],
    score_bytes: int | None,
) -> list[Proof]:
    def report(progress: Progress) -> None:
        runner.deadline.check()
        runner.report(progress)

    engine, proofs = runner.engine, []
    assert isinstance(engine, CompiledEngine)
    with announcing_compilation(report), Workers(runner.threads, report, engine.stop) as workers:
        oracle = Oracle(engine, referee, start)
        tables = build_tables(start, oracle.referee, workers)
        for cap, blend, bound in _goals(result, engine):
            summed = [o for o in result.question.objectives if o != WORST]
            multipliers = [blend.multipliers.get(objective, 0) for objective in summed]
            stated = None if cap == NO_CAP else cap
            rates = rates_of(stated, multipliers, referee.statement, start)
            priced = priced_tables(tables, stated, rates)
            prover = Prover(
                oracle, Goal(cap, blend.rates), start, priced, workers, images, score_bytes
            )
            proofs.append(Proof(stated, multipliers, *prover.prove(bound)))
    return proofs


def _goals(result: Result, engine: Engine) -> Iterator[tuple[int, Blend, int]]:
    """The caps and blends that the search went through, and what the start costs under each."""
    objectives, cap = result.question.objectives, engine.goal().cap
    blend, leading = blend_for(objectives, engine), blend_for(objectives.before_worst(), engine)
    if result.values is None:
        yield cap, blend, INFEASIBLE
        return
    values, unit = dict(zip(objectives, result.values, strict=True)), engine.indexed.unit

    def cost(of: Blend) -> int:
        return sum(
            factor * (values[o] // unit if o.kind == "total" else of.weight - values[o] // unit)
            for o, factor in of.multipliers.items()
        )

    if leading.objectives:
        yield cap, leading, cost(leading)
    if WORST in values:
        beaten = (cost(leading) + 1) * (blend.span // leading.span)
        yield values[WORST] - 1, blend, beaten if leading.objectives else INFEASIBLE
        if objectives[-1] != WORST:
            yield values[WORST], blend, cost(blend)


def _proof_of_no_end(referee: Referee, start: Start, deadline: Deadline) -> Proof:
    """One nogood: a candidate that no guess wins, or two that no guess tells apart."""
    with Workers(1, lambda _: deadline.check()) as workers:
        tables = build_tables(start, referee, workers)
    nogood = [0, *(start.numbers[member] for member in _endless(tables))]
    claims = np.array([(NOGOODS, -1, -1, -1, INFEASIBLE)], CLAIM)
    multipliers = [0 for objective in referee.statement.objectives if objective != "worst"]
    return Proof(None, multipliers, [nogood], claims, np.empty(0, USE))


def _endless(tables: Tables) -> list[Any]:
    if not tables.identifies:
        return [(tables.codes == WIN).any(axis=0).argmin()]
    _, firsts, kinds = np.unique(tables.codes, return_index=True, return_inverse=True, axis=1)
    twins = firsts[kinds.ravel()]
    labels = tables.classes if len(tables.classes) else np.arange(len(twins))
    member = (labels[twins] != labels).argmax()
    return [twins[member], member]
