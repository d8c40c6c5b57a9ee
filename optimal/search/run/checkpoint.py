"""Finished tasks, kept in a folder so that the same run can resume.

Each record is a cost, a bound or a strategy that holds by itself, so losing any of them is safe.
Records name a guess by its index among the legal guesses, which does not depend on the table.
"""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import filelock

from lexact.support.errors import InputError
from lexact.support.files import PathLike, replacing
from lexact.support.progress import Progress, Report
from lexact.support.text import counted

from ...rules.notation import dashed
from ...rules.objective import INFEASIBLE, NO_CAP, Goal
from ..engine import Engine
from .journal import Journal, Record, line_of, records_in
from .tasks import Finding, HeuristicTask, PartTask, PrefilterTask, Task

FORMAT, VERSION = "lexact-checkpoint", 2


class Subject(NamedTuple):
    """What a record is about."""

    goal: tuple[int | None, ...]
    line: tuple[int, ...]  # The guesses that lead to a position, from after the opening.
    part: int  # Its first secret.
    guess: int | None = None  # The guess that is played there, if that is not free.
    effort: int | None = None  # That of a heuristic search, whose cost proves nothing.


class Checkpoint:
    """Holds the folder's lock from creation until `close`, or until the process dies."""

    def __init__(self, folder: PathLike, report: Report) -> None:
        self._folder, self._report = Path(folder), report
        self._path = self._folder / "lexact.journal"
        self._journal: Journal | None = None
        self._facts: dict[Subject, tuple[Finding, bool]] = {}
        self._is_failing = False
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._lock = filelock.FileLock(self._folder / "lexact.lock", timeout=0)
            self._lock.acquire()
        except filelock.Timeout:
            raise InputError(
                f"The checkpoint {folder} is in use by another run. Wait, or use another folder."
            ) from None
        except OSError as error:
            raise self._unusable(error) from error

    @property
    def is_open(self) -> bool:
        return self._journal is not None

    def open(
        self, engine: Engine, goal: Goal, openers: Mapping[int, int], places: int, with_plan: bool
    ) -> None:
        """Read what an earlier run of the same opener search finished, or start the journal."""
        place_of = {guess: place for place, guess in enumerate(engine.position.guesses)}
        self._places = [place_of[guess] for guess in engine.indexed.guesses]
        self._numbers = sorted(range(len(self._places)), key=self._places.__getitem__)
        self._fixed = len(engine.opening)
        listed = sorted(self._places[opener] for opener in openers)
        opening = [self._places[guess] for guess in engine.opening]
        question = [_written(goal), listed, places, with_plan, *opening]
        header = {
            "format": FORMAT,
            "version": VERSION,
            "name": engine.position.game.name,
            "game": self._game_digest(engine),
            "question": _digest(question).hexdigest(),
        }
        try:
            if self._path.exists() and self._path.stat().st_size:
                self._load(header, list(records_in(self._path)))
            else:
                with replacing(self._path) as file:
                    file.write(line_of(header))
            self._journal = Journal(self._path)
        except OSError as error:
            raise self._unusable(error) from error

    def recall(self, task: Task) -> list[Finding]:
        """The task's outcome if the records settle all of it, and otherwise nothing."""
        findings = []
        for subject, cutoff in self._questions(task):
            if subject not in self._facts:
                return []
            finding, exact = self._facts[subject]
            lacks_plan = getattr(task, "with_plan", False) and not finding.plan
            if finding.cost < cutoff and (lacks_plan or not exact):
                return []
            findings.append(finding)
        return findings

    def record(self, task: Task, findings: list[Finding]) -> None:
        """Write down a task's outcome. On a full disk the search goes on without the record."""
        assert self._journal is not None
        records = [
            {
                "goal": subject.goal,
                "line": [self._places[guess] for guess in subject.line],
                "part": subject.part,
                "guess": None if subject.guess is None else self._places[subject.guess],
                "effort": subject.effort,
                "cost": None if cost >= INFEASIBLE else cost,
                "exact": cost < cutoff,
                "plan": [self._places[guess] for guess in plan],
            }
            for (subject, cutoff), (cost, plan) in zip(
                self._questions(task), findings, strict=False
            )
        ]
        try:
            self._journal.append(records)
        except OSError as error:
            if not self._is_failing:
                notice = f"Cannot write to the checkpoint: {error.strerror}. The search goes on."
                self._report(Progress(notice))
            self._is_failing = True

    def close(self) -> None:
        if self._journal:
            self._journal.close()
        self._lock.release()

    def _load(self, header: Record, records: list[Record | None]) -> None:
        version = self._version_of(next(iter(records), None), header)
        facts = list(filter(None, records[1:]))
        if version == 1:
            facts = list(map(_upgraded, facts))
            with replacing(self._path) as file:
                file.write(b"".join(map(line_of, [header, *facts])))
        for record in facts:
            line = tuple(self._numbers[place] for place in record["line"])
            guess = None if record["guess"] is None else self._numbers[record["guess"]]
            cost = INFEASIBLE if record["cost"] is None else record["cost"]
            finding = Finding(cost, [self._numbers[place] for place in record["plan"]])
            subject = Subject(tuple(record["goal"]), line, record["part"], guess, record["effort"])
            fact = finding, record["exact"]
            self._facts[subject] = max(fact, self._facts.get(subject, fact), key=_strength)
        if self._facts:
            self._report(Progress(f"Resuming from {counted(len(self._facts), 'record')}."))

    def _questions(self, task: Task) -> list[tuple[Subject, int]]:
        """What a task asks, each with its cutoff. Under a cutoff of zero, any record will do."""
        goal = _written(task.goal)
        if isinstance(task, PrefilterTask):
            return [(Subject(goal, (), 0, opener), 0) for opener in task.openers]
        position = Subject(goal, task.path[self._fixed :], task.secret)
        if isinstance(task, HeuristicTask):
            return [(position._replace(effort=task.effort), 0)]
        if isinstance(task, PartTask):
            return [(position, task.cutoff)]
        guesses = (position._replace(guess=guess) for guess in task.guesses)
        return list(zip(guesses, task.cutoffs, strict=True))

    def _version_of(self, found: Record | None, wanted: Record) -> int:
        """The version in a header, which has to be that of the same run."""
        if not isinstance(found, dict) or found.get("format") != FORMAT:
            fault = "is damaged, or is not one of Lexact's"
        elif found["version"] > VERSION:
            raise InputError(f"The checkpoint {self._folder} is from a newer Lexact. Upgrade.")
        elif found["game"] != wanted["game"]:
            fault = f"is for another game, lists, rules or moves ({found['name']})"
        elif found["question"] != wanted["question"]:
            fault = "is for another command, objective or choice of openers"
        else:
            return int(found["version"])
        raise InputError(f"The checkpoint {self._folder} {fault}. Use another folder.")

    def _game_digest(self, engine: Engine) -> str:
        """Every reply goes in, so that an edit to a custom game's code is noticed."""
        position, secrets = engine.position, engine.indexed.secrets
        digest = _digest(
            [
                [dashed(guess) for guess in position.guesses],
                [[dashed(secret), position.weights[secret]] for secret in secrets],
                [position.game.mode, position.guesses_left],
            ]
        )
        for number in self._numbers:
            engine.check_running()  # The largest tables take seconds.
            digest.update(engine.table.codes[number].data)
        if not position.game.is_won_by_equality:
            digest.update(line_of(position.game.ending.name))
            digest.update(engine.table.win_code.tobytes() + engine.table.classes.tobytes())
        if position.game.legal is not None or position.game.mode == "strict":
            for array in (engine.legality.conditions, engine.legality.meets):
                digest.update(array.data)
        return digest.hexdigest()

    def _unusable(self, error: OSError) -> InputError:
        return InputError(f"Cannot use {self._folder} as a checkpoint: {error.strerror}.")


def _upgraded(record: Record) -> Record:
    """A record of version 1 is about an opener, or about one of its parts."""
    opener = record.pop("opener")
    if record["part"] is None:
        return record | {"line": [], "part": 0, "guess": opener, "effort": None}
    return record | {"line": [opener], "guess": None, "effort": None}


def _strength(fact: tuple[Finding, bool]) -> tuple[bool, int, bool]:
    finding, exact = fact
    return exact, finding.cost, bool(finding.plan)


def _written(goal: Goal) -> tuple[int | None, ...]:
    """The cap, and the first and last depths that are charged. A blend adds all its rates."""
    last = None if goal.rates[-1] else len(goal.rates) - 2
    blend = goal.rates if sum(goal.rates) > 1 else ()
    return None if goal.cap == NO_CAP else goal.cap, 0 if last is None else last, last, *blend


def _digest(value: object) -> "hashlib._Hash":
    return hashlib.sha256(line_of(value))
