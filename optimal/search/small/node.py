"""Branch and bound over feedback partitions: the twin of `kernel/node.py`, in plain Python.

It has the same bounds and the same order of guesses, so it finds the same strategy. It does
without what only saves time on large games: nogoods, shares of the cutoff, and symmetry.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from ...rules.objective import INFEASIBLE, Goal
from ...tables.layout import EQUALITY, IDENTIFY, LEAST_USEFUL_SCORE, WINS
from .bitsets import Bitsets, numbers_in
from .bounds import identifying_bound, winning_bound

FEW = 10  # Up to this many candidates are tried before the other guesses, as in `kernel/scan.py`.


@dataclass(slots=True)
class Node:
    """A position, and what is proven about it. The memo keeps it."""

    goal: Goal  # What is left of it.
    members: int  # The candidates, as a bitset.
    legal: int  # The legal guesses, as a bitset.
    weights: tuple[int, ...]  # Of the members' classes, the heaviest first.
    score: int  # No legal guess scores more.
    splitter: int = -1  # The first guess that has that score, once the position is scanned.
    bound: int = 0
    exact: bool = False


class Search:
    """Costs of positions. `spend` is told of all work, and may end the search by raising."""

    def __init__(self, game: Bitsets, most_nodes: int, spend: Callable[[int], None]) -> None:
        self.game, self.most_nodes, self.spend = game, most_nodes, spend
        self.memo: dict[tuple[Goal, int, int], Node] = {}
        self.positions = self.scans = self.memo_hits = 0
        # Up to this size a set costs just its counting bound: see `kernel/endings.py`.
        self.obvious = (1 if game.ending == WINS else 2) if game.keeps_candidates else 0

    def cost_of_position(self, node: Node, cutoff: int) -> int:
        """The cost of a position if that is below `cutoff`, and otherwise a lower bound."""
        # 1. Bound the position by the memo, or else by its best score. That often settles it.
        if not node.exact:
            self.scan(node)
        if node.exact or node.bound >= cutoff:
            return node.bound

        # 2. Take the guesses by score, while their scores leave them a chance to beat the best.
        self.positions += 1
        best, floor = cutoff, INFEASIBLE
        for guess, score, is_in_order in self.guesses(node):
            if is_in_order and (rest := self.set_bound(node, score)) >= best:
                floor = min(floor, rest)  # A lower score can only cost more.
                break
            cost = self.guess_bound(node, self.game.can_win(guess, node.members), score)
            if cost < best:
                cost = self.cost_of_guesses(node, [guess], best)

            # 5. A total below the best so far is exact, and the cutoff for the other guesses.
            best, floor = min(best, cost), min(floor, cost)
            if best == node.bound:
                break

        # 6. Remember the outcome. A search that is stopped never comes here.
        node.bound, node.exact = floor, floor < cutoff or floor == INFEASIBLE
        return floor

    def cost_of_guesses(self, node: Node, line: Sequence[int], cutoff: int) -> int:
        """The same, if the guesses of `line` are played there whatever the replies."""
        # 3. Bound the parts without recursion: by counting, the memo, and then scans.
        total, parts = self.play(node, line)
        total += sum(part.bound for part in parts)
        parts = sorted((p for p in parts if not p.exact), key=lambda part: part.members.bit_count())
        for part in reversed(parts):
            if total < cutoff:
                total -= part.bound
                total += self.cost_of_position(part, 0)

        # 4. Search the parts, the smallest first, until the guess is refuted or all are exact.
        for part in parts:
            if total < cutoff:
                total -= part.bound
                total += self.cost_of_position(part, cutoff - total)
        return min(total, INFEASIBLE)

    def first_optimal_guess(self, node: Node) -> int:
        """For a position that can be won."""
        cost = self.cost_of_position(node, INFEASIBLE)
        self.scan(node)
        guesses = (guess for guess, _, _ in self.guesses(node))
        return next(g for g in guesses if self.cost_of_guesses(node, [g], cost + 1) == cost)

    def play(self, node: Node, line: Sequence[int]) -> tuple[int, list[Node]]:
        """What it costs to play some guesses in turn, and the parts in which the game goes on."""
        cost, parts = 0, [node]
        for guess in line:
            if parts and parts[0].goal.cap <= 0:
                return INFEASIBLE, []
            cost += sum(part.goal.rates[0] * sum(part.weights) for part in parts)
            parts = [below for part in parts for below in self.split(part, guess)]
        return cost, parts

    def split(self, node: Node, guess: int) -> list[Node]:
        goal, replies = _after_a_guess(node.goal), self.game.replies[guess]
        parts = [
            self.node(goal, part, node.legal & allowed, node.score)
            for secrets, allowed in replies
            if (part := node.members & secrets) and not self.game.is_over(part)
        ]
        self.spend(100 + len(replies) + len(parts) * 40 + len(node.weights) * 5)
        return parts

    def node(self, goal: Goal, members: int, legal: int, top_score: int) -> Node:
        """A position from the memo, or a new one inside a set whose best score is `top_score`."""
        node = self.memo.get((goal, members, legal))
        self.memo_hits += node is not None
        if node is None:
            size = members.bit_count()
            if self.game.ending == IDENTIFY:  # More parts of a subset may end the game.
                score = min(size + 2, self.game.top_score)
            else:  # No guess scores more on a subset.
                score = min(size + 1, top_score)
            node = Node(goal, members, legal, self.game.class_weights(members), score)
            node.bound = self.set_bound(node, score)
            node.exact = size <= self.obvious or node.bound == INFEASIBLE
            if len(self.memo) >= self.most_nodes:
                self.memo.clear()
            self.memo[goal, members, legal] = node
        return node

    def scan(self, node: Node) -> None:
        """Bound a position by its best score, unless that has been done."""
        if node.splitter >= 0:
            return
        self.scans += 1
        scored = self.scored(node, self.few_members(node))
        if not scored or scored[0][1] < node.members.bit_count():  # Another may score more.
            scored = scored[:1] + self.scored(node, numbers_in(node.legal))[:1]
        node.splitter, node.score = max(scored, key=itemgetter(1), default=(0, 0))
        if node.score < LEAST_USEFUL_SCORE or self.game.is_lost(node.members, node.legal):
            node.bound, node.exact = INFEASIBLE, True
        else:
            node.bound = max(node.bound, self.set_bound(node, node.score))

    def guesses(self, node: Node) -> Iterator[tuple[int, int, bool]]:
        """Each useful guess, its score, and whether no later guess scores more.

        A few likely ones come first. The cost that they find often spares listing the others.
        """
        likely = self.few_members(node)
        for guess, score in self.scored(node, likely) or [(node.splitter, node.score)]:
            yield guess, score, False
        tried = likely or [node.splitter]
        for guess, score in self.scored(node, numbers_in(node.legal)):
            if score >= LEAST_USEFUL_SCORE and guess not in tried:
                yield guess, score, True

    def few_members(self, node: Node) -> list[int]:
        """All the guesses that can win, where they are just a few candidates."""
        if node.members.bit_count() > FEW or self.game.ending != EQUALITY:
            return []
        return [self.game.guess_of[secret] for secret in numbers_in(node.members)]

    def scored(self, node: Node, guesses: Sequence[int]) -> list[tuple[int, int]]:
        """Some guesses with their scores, the best first."""
        self.spend(len(guesses) * self.game.scoring_steps(node.members))
        pairs = zip(guesses, self.game.scores(node.members, guesses), strict=True)
        return sorted(pairs, key=itemgetter(1), reverse=True)

    def guess_bound(self, node: Node, can_win: bool, score: int) -> int:
        """The least cost after a guess with this score."""
        if self.game.ending == IDENTIFY:
            return identifying_bound(node.goal, node.weights, score, self.game.branching)
        # No guess makes more parts of a subset than of the set.
        branching = min(node.score, self.game.branching)
        return winning_bound(node.goal, node.weights, can_win, score, branching)

    def set_bound(self, node: Node, score: int) -> int:
        """The least cost after any guess that scores at most `score`, whether it can win or not."""
        return min(self.guess_bound(node, True, score), self.guess_bound(node, False, score))


@lru_cache(1024)
def _after_a_guess(goal: Goal) -> Goal:
    return goal.after(1)
