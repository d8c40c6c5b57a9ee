"""Sharing work below the opener: a task that outlasts its slice of time is split into many.

This is the recurrence of `kernel/node.py` once more, with tasks in place of recursion. A position
splits into its guesses, and a guess into its parts, as deep as the work demands.
"""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from ...rules.objective import INFEASIBLE
from ..run.runner import Runner
from ..run.tasks import Finding, GuessTask, PartTask

Exact = TypeVar("Exact", PartTask, GuessTask)

LARGEST_BATCH = 64
IDLE_SECONDS_ONCE_SPLIT = 0.02  # Each level of a split waits again.
SMALL_PART = 8  # As in `kernel/shares.py`.


class Sharing:
    def __init__(self, runner: Runner) -> None:
        self.runner, self.engine = runner, runner.engine

    def run(self, tasks: Iterable[Exact]) -> Iterator[tuple[Exact, list[Finding]]]:
        """Like `Runner.run`, but every task is finished, with the same outcome as on one thread."""
        runner = self.runner
        sliced = (task._replace(seconds=runner.slice()) for task in tasks)
        for task, findings in runner.run(sliced, when_idle=self.engine.hurry):
            if isinstance(task, PartTask) and not findings:
                findings = [self._by_guesses(task)]
                runner.record(task, findings)
            elif isinstance(task, GuessTask) and len(findings) < len(task.guesses):
                findings = findings + self._one_by_one(task.after(len(findings)))
            yield task, findings

    def _one_by_one(self, task: GuessTask) -> list[Finding]:
        """Only the first guess has had its chance, so the others get tasks of their own."""
        singles = [
            task._replace(guesses=(guess,), cutoffs=(cutoff,))
            for guess, cutoff in zip(task.guesses, task.cutoffs, strict=True)
        ]
        found = {task.guesses[0]: self._by_parts(singles[0])}
        self.runner.record(singles[0], [*found.values()])
        found |= {single.guesses[0]: finding for single, [finding] in self.run(singles[1:])}
        return [found[guess] for guess in task.guesses]

    def _by_guesses(self, task: PartTask) -> Finding:
        goal, path, secret, cutoff = task.goal, task.path, task.secret, task.cutoff
        self.runner.idle_seconds = IDLE_SECONDS_ONCE_SPLIT
        guesses, floor = self.engine.list_guesses(goal, path, secret, cutoff)
        place_of = {guess: place for place, guess in enumerate(guesses)}
        best = cutoff, -1  # Of guesses that tie, the first listed wins, as it does in the kernel.

        def batches(start: int, end: int) -> Iterator[GuessTask]:
            while batch := tuple(guesses[start:end][: min(start // 16 + 1, LARGEST_BATCH)]):
                yield GuessTask(goal, path, secret, batch, (best[0],) * len(batch), False)
                start += len(batch)

        # The first guess goes alone, as its cost is the cutoff that makes the others quick.
        for tasks in (batches(0, 1), batches(1, len(guesses))):
            for done, findings in self.run(tasks):
                for guess, asked, (cost, _) in zip(
                    done.guesses, done.cutoffs, findings, strict=True
                ):
                    floor = min(floor, cost)
                    if cost < asked:
                        best = min(best, (cost, place_of[guess]))
        cost, place = best
        if place < 0:
            return Finding(floor, [])
        if not task.with_plan:
            return Finding(cost, [])
        return self._by_parts(GuessTask(goal, path, secret, (guesses[place],), (cost + 1,), True))

    def _by_parts(self, task: GuessTask) -> Finding:
        """Raise the parts' bounds in rounds, until they reach the cutoff or all are exact."""
        engine, goal, [cutoff] = self.engine, task.goal, task.cutoffs
        line, members = task.line(engine, *task.guesses), engine.members(task.path, task.secret)
        charge, parts = engine.frontier(goal, line, members, len(task.path))
        path = (*task.path, *line)
        bounds = {part[0]: engine.quick_bound(goal, path, part[0]) for part in parts}
        # The largest part is the likeliest to break the cap, if nothing else can refute the guess.
        only_cap_refutes = cutoff == INFEASIBLE or not any(goal.after(len(path)).rates)
        unsolved = {part[0]: len(part) for part in sorted(parts, key=len, reverse=only_cap_refutes)}

        def missing() -> int:
            return cutoff - charge - sum(bounds.values())

        def shares(sizes: dict[int, int]) -> Iterator[PartTask]:
            for place, (secret, size) in enumerate(sizes.items()):
                if missing() <= 0:
                    return
                share = missing() if size <= SMALL_PART else -(-missing() // (len(sizes) - place))
                asked = INFEASIBLE if cutoff == INFEASIBLE else bounds[secret] + share
                yield PartTask(goal, path, secret, asked, False)

        while unsolved and missing() > 0:
            for part, [(cost, _)] in self.run(shares(unsolved.copy())):
                bounds[part.secret] = cost
                if cost < part.cutoff:
                    del unsolved[part.secret]
        cost = min(cutoff - missing(), INFEASIBLE)
        if cost >= cutoff or not task.with_plan:
            return Finding(cost, [])
        tasks = (PartTask(goal, path, secret, own + 1, True) for secret, own in bounds.items())
        plans = {part.secret: plan for part, [(_, plan)] in self.run(tasks)}
        return Finding(cost, engine.joined(line, plans, members))
