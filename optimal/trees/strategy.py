"""A strategy: the tree of what to guess after each reply."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from lexact.support.errors import InputError
from lexact.support.files import PathLike, write_text
from lexact.support.text import counted, printable

from ..rules.claims import shown
from ..rules.game import Game, check_game
from ..rules.notation import Guess, Move, MoveLike, Reply, Secret, text_of
from ..rules.objective import Objectives
from ..rules.position import Position
from .outline import Outline
from .replay import Node, load_tree
from .write import tree_text


@dataclass(frozen=True)
class Strategy:
    """After `moves`, play `guess`. It `wins` if it may end the game. Otherwise follow the reply."""

    game: Game = field(repr=False, compare=False)
    moves: tuple[Move, ...] = field(repr=False)
    guess: Guess
    wins: bool
    branches: Mapping[Reply, "Strategy"] = field(repr=False)
    # The secrets against which it does. By default that is the guess itself, if it `wins`.
    solved: tuple[Secret, ...] = field(default=(), repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.wins and not self.solved:
            object.__setattr__(self, "solved", (self.guess,))

    @staticmethod
    def grown(position: Position, choose: Callable[[Position], Guess]) -> "Strategy":
        """The tree that a function from a position to a guess plays. It is asked in preorder."""
        guess = choose(position)
        solved, parts = position.outcomes(guess)
        branches = {reply: Strategy.grown(part, choose) for reply, part in parts.items()}
        return Strategy(position.game, position.moves, guess, bool(solved), branches, solved)

    def __getitem__(self, reply: Reply) -> "Strategy":
        return self.branches[reply]

    def __repr__(self) -> str:
        size, worst = counted(sum(self.distribution()), "secret"), self.worst_case()
        turns = f"{worst:,} in cost" if self.game.has_costs else counted(worst, "guess", "guesses")
        return printable(f"<Strategy that opens with {shown(self.guess)}: {size}, at most {turns}>")

    def __str__(self) -> str:
        return "\n".join(Outline.of(self).lines())

    def _repr_html_(self) -> str:
        return Outline.of(self).html()

    def walk(self) -> Iterator["Strategy"]:
        """This node and all below it, depth first, with replies in the order of their texts."""
        yield self
        for reply in sorted(self.branches, key=text_of):
            yield from self.branches[reply].walk()

    def play(self, secret: Secret) -> list[Move]:
        """The moves against one secret, the winning one included."""
        node: Strategy | None = self
        secret, moves = self.game.find_secret(secret), []
        while node is not None:
            moves.append(Move(node.guess, self.game.reply(node.guess, secret)))
            if secret in node.solved:
                return moves
            node = node.branches.get(moves[-1].reply)
        raise InputError(f"{text_of(secret)} is not among the secrets that this strategy solves.")

    def lengths(self) -> Mapping[Secret, int]:
        """How many guesses each secret takes from here."""
        return dict(self._lengths)

    @cached_property
    def _lengths(self) -> dict[Secret, int]:
        return {s: len(n.moves) - len(self.moves) + 1 for n in self.walk() for s in n.solved}

    def costs(self) -> Mapping[Secret, int]:
        """What each secret costs from here. In a game without costs, that is its guesses."""
        return dict(self._costs) if self.game.has_costs else self.lengths()

    @cached_property
    def _costs(self) -> dict[Secret, int]:
        game, costs, pending = self.game, {}, [(self, 0)]
        while pending:
            node, spent = pending.pop()
            for secret in node.solved:
                costs[secret] = spent + game.cost_of(node.guess, game.reply(node.guess, secret))
            pending += [(b, spent + game.cost_of(node.guess, r)) for r, b in node.branches.items()]
        return costs

    def worst_case(self) -> int:
        """The most guesses that a secret takes or, with costs, the most that one costs."""
        return max(self._costs.values()) if self.game.has_costs else len(self.distribution())

    def cost_distribution(self) -> list[list[int]] | None:
        """Each cost with the number of secrets that have it, or None in a game without costs."""
        if not self.game.has_costs:
            return None
        return sorted(map(list, Counter(self._costs.values()).items()))

    def distribution(self) -> list[int]:
        """How many secrets are solved by guess 1, 2 and so on."""
        counts = Counter(self.lengths().values())
        return [counts[length] for length in range(1, max(counts) + 1)]

    def values(self, objectives: Objectives, weights: Mapping[Secret, int]) -> list[int]:
        """Its value under each objective."""
        return objectives.values(self._costs if self.game.has_costs else self._lengths, weights)

    def save(self, path: PathLike, format: str = "json") -> None:
        """Write the tree as `json`, `selby` or `paths`."""
        write_text(path, self._text(format))

    def to_dict(self) -> dict[str, Any]:
        """What its `json` file holds."""
        return dict(json.loads(self._text("json")))

    def _text(self, format: str) -> str:
        plays = {secret: self.play(secret) for secret in self._lengths}
        return tree_text(self.game, self.moves, plays, format)

    @staticmethod
    def load(path: PathLike, game: Game, moves: Iterable[MoveLike] = ()) -> "Strategy":
        """Read a tree in any of the three formats, and check every move of it against `game`.

        A JSON file knows the `moves` that its tree starts after.
        """
        check_game(game)
        strategy: Strategy = resolve_name(game.offer.solver).load(path, game, moves)
        return strategy


def load_tree_strategy(path: PathLike, game: Game, moves: Iterable[MoveLike]) -> Strategy:
    return _frozen(load_tree(path, game, moves))


def _frozen(node: Node) -> Strategy:
    game, moves = node.position.game, node.position.moves
    branches = {reply: _frozen(branch) for reply, branch in node.branches.items()}
    return Strategy(game, moves, node.guess, bool(node.solved), branches, node.solved)
