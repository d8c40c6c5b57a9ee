"""Permutation Wordle: the exact search beside cyclic shift, and the families."""

import json
import tempfile
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from harness import Row, command, expect, job, long_job

from lexact.optimal.permutations import generating_function

WARM_UP = ("solve", "permutation", "--size", 3, "--json")


def cyclic_shift_values(size: int) -> dict[str, int | None]:
    """What cyclic shift scores under each objective."""
    shift = generating_function("cyclic-shift", size)
    within = {f"within:{r}": n for r, n in enumerate(accumulate(shift.coefficients), 1)}
    return {"total": shift.total, "worst": len(shift.coefficients), **within}


def proof(size: int, objective: str, *arguments: object, **settings: Any) -> Row:
    """Time `lexact solve`. Cyclic shift has to equal the optimum, or lie between the bounds."""
    shift = cyclic_shift_values(size)[objective]
    game = ("permutation", "--size", size, "--objective", objective)
    name = f"Permutations of {size}, `{objective}`"
    row, output = command(name, "solve", *game, *arguments, "--json", **settings)
    result = json.loads(output)
    if result["status"] == "stopped":
        ends = [shift, result["bound"]]
        expect(ends, sorted(ends, reverse=not objective.startswith("within")))
        found = f"best found {result['value']:,}" if result["value"] else "no strategy found"
        return row._replace(note=f"stopped: bound {ends[1]:,}, {found}, cyclic shift {shift:,}")
    expect((result["status"], result["value"]), ("optimal", shift))
    return row._replace(note=f"{shift:,}, as cyclic shift")


@job
def permutation() -> Iterator[Row]:
    command("warm-up", *WARM_UP)
    yield proof(6, "total", target=("wall", 2), repeats=3)
    for objective in [*cyclic_shift_values(6)][1:]:
        yield proof(6, objective)
    yield proof(7, "total", target=("wall", 60))


@job
def permutation_certificate() -> Iterator[Row]:
    command("warm-up", *WARM_UP)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "six.cert"
        row = proof(6, "total", "--certificate", file)
        yield row._replace(name=f"{row.name}, with a certificate")
        row, output = command("Verifying it", "verify", file, "--json")
        verdict = json.loads(output)
        expect((verdict["valid"], verdict["value"]), (True, cyclic_shift_values(6)["total"]))
        yield row._replace(note=f"valid, {file.stat().st_size:,} bytes")


@job
def permutation_families() -> Iterator[Row]:
    row, output = command("Generating function, size 10", "permutation", "--size", 10, "--json")
    expect(json.loads(output)["total"], 19_958_400)  # 11! / 2
    yield row
    for family, size in (("inductive", 8), ("deranged", 6)):
        arguments = ("permutation", "--size", size, "--family", family, "--json")
        row, output = command(f"All {family} strategies, size {size}", *arguments)
        found = json.loads(output)
        expect(found["best_total"], cyclic_shift_values(size)["total"])
        yield row._replace(note=f"{found['strategies']:,} strategies")


@long_job
def permutation_seven() -> Iterator[Row]:
    command("warm-up", *WARM_UP)
    for objective in [*cyclic_shift_values(7)][1:]:
        yield proof(7, objective, "--time-limit", 600)


@long_job
def permutation_eight() -> Iterator[Row]:
    """Needs about 5 GB."""
    command("warm-up", *WARM_UP)
    yield proof(8, "total", "--time-limit", 600)
