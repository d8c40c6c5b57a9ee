"""The pairs of secrets that few guesses tell apart, and weights that show how many they need.

Any pairs and any weights give sound bounds, so samples and floats do no harm here.
"""

import numpy as np

from lexact.support.deadline import Deadline

from ..tables.layout import Array
from .splits import Line, Splits

HARD_PAIRS = 700
SAMPLED_GUESSES, SAMPLED_SECRETS = 254, 4096
NEIGHBOURS = 8
ROWS_PER_ROUND, MOST_ROUNDS = 20, 60
TOLERANCE = 1.002
SCALE = 1 << 20


def hardest_pairs(splits: Splits, fixed: Line, deadline: Deadline) -> Array:
    """`[pair, guess]`: whether the guess tells the pair apart. The hardest pair is the first."""
    sample = splits.codes[:: splits.guesses // SAMPLED_GUESSES + 1]
    classes, pairs = splits.classes(fixed), set[tuple[int, int]]()
    shared = np.flatnonzero(np.bincount(classes)[classes] > 1).tolist()
    for secret in shared[:: len(shared) // SAMPLED_SECRETS + 1]:
        deadline.check()
        alike = (sample == sample[:, [secret]]).view(np.uint8).sum(axis=0, dtype=np.uint8)
        is_rival = (classes == classes[secret]) & (splits.labels != splits.labels[secret])
        rivals = np.flatnonzero(is_rival)
        nearest = rivals[np.argsort(alike[rivals], kind="stable")[-NEIGHBOURS:]].tolist()
        pairs.update((min(secret, other), max(secret, other)) for other in nearest)
    hardest = sorted(pairs, key=lambda pair: np.count_nonzero(splits.tells(*pair)))[:HARD_PAIRS]
    return np.array([splits.tells(*pair) for pair in hardest], bool).reshape(-1, splits.guesses)


def pair_weights(tells: Array, deadline: Deadline) -> Array:
    """Whole weights, of which no guess tells a large share apart.

    They solve the dual of the cover's linear relaxation. Few guesses bind, so each round adds those
    that the last weights overload the most.
    """
    from ortools.linear_solver import pywraplp  # type: ignore[import-untyped]

    solver = pywraplp.Solver.CreateSolver("GLOP")
    solver.SetSolverSpecificParametersAsString("use_preprocessing:false use_dual_simplex:true")
    shares = [solver.NumVar(0, 1, "") for _ in tells]
    solver.Maximize(solver.Sum(shares))
    weights = np.ones(len(tells))
    for _ in range(MOST_ROUNDS):
        deadline.check()
        loads = np.zeros(tells.shape[1])
        for pair in np.flatnonzero(weights).tolist():
            loads += weights[pair] * tells[pair]
        if loads.max() <= TOLERANCE:
            break
        for guess in np.argsort(-loads)[:ROWS_PER_ROUND]:
            row = solver.Constraint(-solver.infinity(), 1)
            for pair in np.flatnonzero(tells[:, guess]).tolist():
                row.SetCoefficient(shares[pair], 1)
        if solver.Solve() != solver.OPTIMAL:
            break
        weights = np.array([share.solution_value() for share in shares])
    return np.array(weights.clip(0, 1) * SCALE, np.int64)
