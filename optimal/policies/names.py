"""Finding policies by name."""

import os
import re
from collections.abc import Callable
from typing import TypeAlias

from lexact.support.errors import InputError
from lexact.support.files import PathLike

from ..games.files import load_name
from ..games.hangman import places_of
from ..games.permutation import right_places
from ..permutations.policies import cyclic_shift, left_shift
from ..rules.game import Game
from ..rules.notation import Guess
from ..rules.offer import Feature
from ..rules.position import Position
from ..trees.strategy import Strategy
from . import hybrid, letters
from .chance import random_candidate
from .greedy import GREEDY, Greedy
from .outside import Program, Written

Policy: TypeAlias = Callable[[Position], Guess]
PolicyLike: TypeAlias = Policy | type | Strategy | PathLike

PROGRAM = "exec:"
SHIFTS: dict[str, Policy] = {"cyclic-shift": cyclic_shift, "left-shift": left_shift}
BUILT_IN: dict[str, Policy] = {
    **GREEDY,
    hybrid.NAME: hybrid.SanuliHybrid(),
    **SHIFTS,
    letters.NAME: letters.commonest_letter,
    "random-candidate": random_candidate,
}


def usual_policies(game: Game) -> list[str]:
    """What is compared when nothing is named."""
    if game.feedback is places_of:
        return [letters.NAME, *GREEDY]
    if game.feedback is right_places:
        return [*GREEDY, *SHIFTS]
    return [*GREEDY, hybrid.NAME] if game.name == "sanuli" else [*GREEDY]


def named_policy(given: PolicyLike, game: Game) -> tuple[str, Policy]:
    """A policy and its name, from anything that `compare` takes for one."""
    if not (_plain_name(given) in GREEDY if isinstance(given, str) else isinstance(given, Greedy)):
        game.offer.require(Feature.OWN_POLICIES)
    if isinstance(given, Strategy):
        return "strategy", Written(given, game)
    if isinstance(given, os.PathLike):
        return os.fspath(given), Written(given, game)
    if not isinstance(given, str):
        if not _can_play(given):
            raise InputError(f"{given!r} is not a policy. Give a name or a function of a position.")
        name = getattr(given, "name", None) or getattr(given, "__name__", type(given).__name__)
        return str(name), given
    if given.lower().startswith(PROGRAM):
        return given, Program(given[len(PROGRAM) :])
    path, _, name = given.rpartition(":")
    if not path.lower().endswith(".py"):
        return _by_name(given, game)
    policy = load_name(path, name)
    if not _can_play(policy):
        raise InputError(
            f"In {path}, `{name}` is not a function. "
            "Make it one of a position, or a class with __call__(self, position)."
        )
    return given, policy


def files_named(policy: str) -> list[str]:
    """The parts of a policy's name that may be files that it reads."""
    if not policy.lower().startswith(PROGRAM):
        return [policy, policy.rpartition(":")[0]]
    words = Program(policy[len(PROGRAM) :]).words
    # A word may be `--list=FILE`, a shell's own command, or the module of `python -m`.
    parts = [part for word in words for part in re.split(r"""[\s=<;&|'"]+""", word)]
    return [*words, *parts, *(f"{part.replace('.', '/')}.py" for part in parts)]


def _can_play(given: object) -> bool:
    return "__call__" in dir(given) if isinstance(given, type) else callable(given)


def is_built_in(policy: Policy) -> bool:
    return type(policy) is hybrid.SanuliHybrid or any(policy is p for p in BUILT_IN.values())


def _plain_name(text: str) -> str:
    return text.strip().lower().replace("_", "-")


def _by_name(text: str, game: Game) -> tuple[str, Policy]:
    name = _plain_name(text)
    if name in BUILT_IN:
        return name, BUILT_IN[name]
    if name.startswith(f"{hybrid.NAME}:"):
        return name, hybrid.SanuliHybrid.parse(name.partition(":")[2])
    if name.endswith(".py"):
        raise InputError(f"Name the function in {text} too, as in {text}:choose.")
    if os.path.exists(text):
        return text, Written(text, game)
    if name.partition(",")[0] in BUILT_IN:
        raise InputError(f"{text} is more than one policy. Give --policy once for each.")
    raise InputError(
        f"There is no policy {text}, and no such file. Choose {', '.join(BUILT_IN)}, "
        "FILE.py:NAME, exec:COMMAND or a strategy file."
    )
