"""Permutation groups as arrays: `p[x]` is the image of `x`.

Any subgroup of the true symmetries is sound to use, so these may return fewer than all of them.
"""

import random
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from .layout import Array

SAMPLES = 12  # This many random elements generate all but about one in 4,000 groups.
MIXING_STEPS = 60


def first_of_orbits(generators: Sequence[Array], size: int) -> Array:
    """For each point, the least point that the group maps it to."""
    first = np.arange(size)
    while True:
        before = first
        for permutation in generators:
            first = np.minimum(first, first[permutation])
        first = first[first]
        if (first == before).all():
            return first


def elements_fixing(generators: Sequence[Array], size: int, most: int) -> Callable[[int], Array]:
    """A function that lists up to `most` elements that fix a point, without the identity."""

    @cache
    def all_or_samples() -> Array | list[Array]:
        whole = elements(generators, size, most + 1)
        return whole if len(whole) < most or not generators else random_elements(generators)

    def fixing(point: int) -> Array:
        known = all_or_samples()
        if isinstance(known, list):
            return elements(stabiliser(generators, np.array([point]), known), size, most)[:most]
        return known.compress(known[:, point] == point, axis=0)  # This is many times faster.

    return fixing


def stabiliser(
    generators: Sequence[Array], points: Array, samples: Sequence[Array] = ()
) -> list[Array]:
    """Generators of the elements that map a set of points onto itself.

    Most of the time goes into `samples`, the group's `random_elements`, unless they are given.
    """
    if not generators:
        return []

    def image(permutation: Array, of: Array) -> bytes:
        return np.sort(permutation[of]).tobytes()

    # Walk the set's orbit, noting for each image the step that leads back towards the set.
    home = np.sort(points).astype(generators[0].dtype)
    inverses = [*map(_inverse, generators)]
    way_back: dict[bytes, Array | None] = {home.tobytes(): None}
    frontier = [home]
    for current in frontier:
        for permutation, inverse in zip(generators, inverses, strict=True):
            if (key := image(permutation, current)) not in way_back:
                way_back[key] = inverse
                frontier.append(np.frombuffer(key, home.dtype))

    fixing = []
    for element in samples or random_elements(generators):
        while (step := way_back[image(element, home)]) is not None:
            element = step[element]
        fixing.append(element)
    return fixing


def _inverse(permutation: Array) -> Array:
    inverse = np.empty_like(permutation)
    inverse[permutation] = np.arange(len(permutation))
    return inverse


def elements(generators: Sequence[Array], size: int, limit: int) -> Array:
    """Up to about `limit` elements of the group, without the identity, by Dimino's method."""
    members = np.arange(size, dtype=np.uint16)[None]
    # A clash of these sums would only leave an element out.
    mixer = np.random.default_rng(0).integers(1 << 47, size=size)
    probe = slice(None, None, max(size // 512, 1))

    def digests(rows: Array) -> list[int]:
        found: list[int] = (rows[:, probe] @ mixer[probe]).tolist()
        return found

    seen, used = set(digests(members)), []
    for generator in generators:
        if digests(generator[None])[0] in seen:
            continue
        used.append(generator)
        cosets = [members]
        for coset in cosets:
            for step in used:
                if len(seen) < limit and digests(step[coset[:1]])[0] not in seen:
                    cosets.append(step.take(coset[: limit - len(seen)]))
                    seen.update(digests(cosets[-1]))
        members = np.vstack(cosets)
    return members[1:]


def random_elements(generators: Sequence[Array]) -> list[Array]:
    """Seeded product replacement."""
    chooser = random.Random(0)
    pool = [generators[i % len(generators)] for i in range(max(SAMPLES, len(generators)))]
    for _ in range(MIXING_STEPS * len(pool)):
        i, j = chooser.sample(range(len(pool)), 2)
        pool[i] = pool[i][pool[j]]
    return pool
