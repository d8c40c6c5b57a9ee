"""The names and arguments that the latest release's manual shows still work. More are allowed.

`manual.json` comes from `record.py`. An entry leaves it only with an upgrade step in the changelog.
"""

import dataclasses
import enum
import importlib
import inspect
import json
import typing
from pathlib import Path

import pytest

from lexact import graphs, models, optimal, wordlists
from lexact.optimal import permutations, policies

pytestmark = pytest.mark.by_size

NAMES = json.loads((Path(__file__).parent / "manual.json").read_text("utf-8"))["names"]
RUN_OPTIONS = {"threads", "time_limit", "memory", "progress", "checkpoint", "scheduler", "engine"}
MODEL_OPTIONS = {"time_limit", "engine", "progress", "seed"}


@pytest.fixture(scope="module")
def returned(tmp_path_factory):
    """One of each class that the manual describes, but that no package exports."""
    game, proof = optimal.mastermind(3, 3), tmp_path_factory.mktemp("release") / "proof"
    result = optimal.solve(game, certificate=proof)
    comparison = optimal.compare(game, ["minimax"])
    review = optimal.review(game, "123", ["111", "123"])
    family = permutations.search_family("cyclic", 4)
    return {
        "Ranked": optimal.rank(game).ranking[0],
        "Statistics": result.statistics,
        "Comparison": comparison,
        "PolicyReport": comparison.policies[0],
        "Loss": comparison.policies[0].losses[0],
        "Hint": optimal.hint(game, ["112:10"]),
        "Review": review,
        "Reviewed": review.moves[0],
        "Verdict": optimal.verify(proof),
        "GeneratingFunction": permutations.generating_function("cyclic-shift", 3),
        "FamilyResult": family,
        "Extreme": family.best_total,
        "Skipped": wordlists.load_words(["cat", "can't"]).skipped[0],
    }


def arguments(function):
    return {n: a for n, a in inspect.signature(function).parameters.items() if n != "self"}


def breaks(shown, function):
    """How a call that follows the signature `shown` could fail, or mean something else."""
    then, now = arguments(eval(f"lambda {shown[1:-1]}: None")), arguments(function)
    for place, (name, old) in enumerate(then.items()):
        if old.kind is old.VAR_KEYWORD:
            if all(new.kind is not old.kind for new in now.values()):
                yield f"lost **{name}"
        elif name not in now:
            yield f"lost {name}"
        elif old.kind is old.POSITIONAL_OR_KEYWORD and (
            now[name].kind is not old.kind or list(now).index(name) != place
        ):
            yield f"moved {name}"
        elif old.default not in (old.empty, ..., now[name].default):
            yield f"changed the default of {name}"
    for name, new in now.items():
        is_needed = new.default is new.empty and new.kind not in (
            new.VAR_KEYWORD,
            new.VAR_POSITIONAL,
        )
        if is_needed and (name not in then or then[name].default is not new.empty):
            yield f"needs {name}"


def members(thing):
    if isinstance(thing, enum.EnumType):
        return {member.value for member in thing}
    fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
    return {*dir(thing), *(field.name for field in fields)}


def test_every_name_and_argument(returned):
    faults = []
    for entry, shown in NAMES.items():
        package, _, path = entry.partition(":")
        name, _, member = path.partition(".")
        thing = returned.get(name, getattr(importlib.import_module(package), name, None))
        if thing is None or (member and member not in members(thing)):
            faults.append(f"{entry} is gone")
        elif shown:
            called = getattr(thing, member) if member else thing
            faults += [f"{entry} {fault}" for fault in breaks(shown, called)]
    assert faults == []


@pytest.mark.parametrize(
    ("functions", "options"),
    [
        ([optimal.solve, optimal.rank, optimal.compare, optimal.hint, optimal.review], RUN_OPTIONS),
        (
            [models.WordModel.solve, models.WordModel.solutions, models.WordModel.count],
            MODEL_OPTIONS,
        ),
        ([models.Crossword.fill], MODEL_OPTIONS),
    ],
)
def test_the_options(functions, options):
    for function in functions:
        [typed] = typing.get_args(arguments(function)["options"].annotation)
        assert options <= set(typed.__annotations__), function


def test_the_classes_that_users_build_from_fields():
    rules = graphs.Rules(min_length=2, max_length=3, visits=2, points=(1, 2, 3))
    assert (rules.fits(3), rules.fits(4)) == (True, False)
    hybrid = policies.SanuliHybrid(minimax_from=30, exact_from=5, harmony=True, duplicate=False)
    assert (hybrid.minimax_from, hybrid.harmony) == (30, True)


def test_what_only_the_guides_show():
    game = optimal.mastermind(2, 3)
    assert game.notices == ()
    assert isinstance(models.Crossword("../..").model, models.WordModel)
    best = optimal.solve(game)
    guess, reply = best.strategy.play("23")[-1]
    assert (guess, reply) == ("23", game.reply("23", "23"))
    opener, value = optimal.rank(game).ranking[0]
    assert (opener, value) == (best.opener, best.value)


@pytest.mark.parametrize(
    ("later", "is_break"),
    [
        (lambda a, b=1, d=0, *, c=2, e=0: 0, False),
        (lambda a=0, b=1, c=2: 0, False),
        (lambda a, b=1: 0, True),
        (lambda a, b=3, *, c=2: 0, True),
        (lambda a, b, *, c=2: 0, True),
        (lambda a, *, b=1, c=2: 0, True),
        (lambda a, d=0, b=1, *, c=2: 0, True),
        (lambda a, b=1, *, c=2, d: 0, True),
        (lambda x, b=1, *, c=2: 0, True),
    ],
)
def test_what_counts_as_a_break(later, is_break):
    assert any(breaks("(a, b=1, *, c=2)", later)) == is_break
