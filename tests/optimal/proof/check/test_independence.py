"""The checker has its own rules and tables, which have to agree with the games'."""

import ast
import random
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from small_games import ANSWERS

from lexact import optimal
from lexact.optimal import Game, Move, Position, mastermind, solve, verify, wordle
from lexact.optimal.proof.check import batches, bounds, states, tables
from lexact.optimal.proof.check.format import VERSION
from lexact.optimal.proof.check.referee import Referee
from lexact.optimal.proof.check.start import start_of
from lexact.optimal.proof.check.workers import Workers
from lexact.optimal.rules.notation import text_of
from lexact.support.jit import kernel
from lexact.support.progress import silent
from lexact.support.references import by_reference


def tabulated(certificate, game=None):
    referee = Referee(certificate.statement, VERSION, game)
    start = start_of(referee)
    with Workers(1, silent) as workers:
        return referee, start, tables.build_tables(start, referee, workers)


def test_the_checkers_rules_are_the_games(honest):
    words = ["".join(word) for word in product("σä", "aäb", "aäb", "ςä")]
    for game in (wordle(words, mode="hard"), mastermind(3, 3), optimal.permutation(4)):
        statement = honest(game).statement
        referee, everyone = Referee(statement, VERSION, None), np.arange(len(statement.guesses))
        guesses = [game.find_guess(text) for text in statement.guesses]
        for i, numbers in enumerate(referee.replies(everyone, everyone).tolist()):
            replies = [game.reply(guesses[i], secret) for secret in guesses]
            assert [*map(numbers.index, numbers)] == [*map(replies.index, replies)]
            for j in range(i % 7, len(guesses), 7):
                assert referee.reply_text(i, j) == text_of(replies[j])
                legal = [game.allows(other, Move(guesses[i], replies[j])) for other in guesses]
                assert referee.allowed(i, j, everyone).tolist() == legal


@kernel
def known_score(table, scratch, state):
    return states.fetch(scratch.scores, state)


def plain_best_score(table, state):
    codes = np.sort(table.codes[:, state[1 + table.width :]].astype(int))
    is_first = np.diff(codes, prepend=-1) != 0
    scores = is_first.sum(axis=1) + (codes[:, 0] == tables.WIN)
    if table.identifies:
        scores = 2 + (is_first & (np.diff(codes, append=-1) != 0)).sum(axis=1)
    if table.width:
        scores *= np.unpackbits(state[1:].view(np.uint8), count=len(scores), bitorder="little")
    return scores.max()


SCANNED = {
    "normal": lambda: wordle(ANSWERS[::5], ANSWERS[1::20]),
    "hard": lambda: wordle(ANSWERS[::5], ANSWERS[1::20], mode="hard"),
    "strict": lambda: wordle(ANSWERS[::5], ANSWERS[1::20], mode="strict"),
    "identify": lambda: wordle(ANSWERS[::5], ANSWERS[::5], identify=True),
    "many replies": lambda: Game(range(400), feedback=lambda g, s: (s * s + g * s) % 601 % (g + 2)),
}


@pytest.mark.parametrize("name", SCANNED)
def test_the_checkers_states_and_scores_against_plain_counting(honest, monkeypatch, name):
    game, rng = SCANNED[name](), random.Random(0)
    certificate = honest(game.with_rules(max_guesses=1))
    referee, start, table = tabulated(certificate, game.with_rules(max_guesses=1))
    root, head, scorer = states.first_state(table), 1 + table.width, batches.Scorer(table, 1)
    assert table.branching > (tables.RARE if name == "many replies" else 2 * 31)

    def child(guess, witness):
        state = root.copy()
        return state[: states.follow(table, root, guess, witness, state)]

    secrets = [game.find_secret(referee.texts[place]) for place in start.candidates]
    for _ in range(6):
        guess, witness = rng.randrange(len(start.legal)), rng.randrange(len(secrets))
        played, state = game.find_guess(referee.texts[guess]), child(guess, witness)
        position = Position.of(game).split(played).get(game.reply(played, secrets[witness]))
        assert {secrets[i] for i in state[head:]} == set(position.candidates if position else ())
        if table.width:
            flags = np.unpackbits(state[1:head].view(np.uint8), bitorder="little")
            assert {referee.texts[i] for i in flags.nonzero()[0]} == set(position.guesses)
    for size in (3, 9, 16, 17, 32, 33, 60, 300, 399):
        state = np.array([*root[:head], *sorted(rng.sample(range(400), size))], np.uint32)
        bounds.scan_bound(table, scorer.scratch, state)
        assert known_score(table, scorer.scratch, state) == plain_best_score(table, state)

    monkeypatch.setattr(batches, "SMALLEST", 8)
    guesses, no_claims = np.arange(len(start.legal)), states.new_store(1, 0, len(root))
    list(scorer.score_children(by_reference(no_claims), root, 10**9, guesses))
    children = (child(guess, rng.randrange(400)) for guess in guesses[::2])
    scored = [(c, known_score(table, scorer.scratch, c)) for c in children if len(c) > head + 9]
    scored = [(state, score) for state, score in scored if score]
    assert len(scored) > 20 or table.identifies
    assert all(score == plain_best_score(table, state) for state, score in scored)


def test_the_checker_shares_no_code_with_the_solver(root):
    # These only give the type of a game, spell its guesses, and refuse what has no certificates.
    shared = (
        "...rules.game",
        "...rules.notation",
        "...rules.offer",
        "lexact.support",
        "lexact.wordlists",
    )
    for path in (root / "optimal" / "proof" / "check").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            if isinstance(node, ast.ImportFrom):
                names = ["." * node.level + (node.module or "")]
            for name in names:
                assert name.startswith(shared) or not name.startswith(("..", "lexact")), path


def test_checking_loads_no_search_and_calls_no_built_in_feedback(file):
    solve(wordle(ANSWERS[::30], mode="hard"), certificate=file)
    verify(file)  # So that the other process finds the checker compiled.
    script = """
import sys
from lexact.cli.app import run
from lexact.optimal.rules import colours as rule
rule.colours.__code__ = rule.reuses_hints.__code__ = (lambda *_: 1 / 0).__code__
assert run(["verify", sys.argv[1]]) == 0
banned = ("optimal.search", "optimal.solv", "optimal.tables", "proof.write")
assert not [name for name in sys.modules if any(part in name for part in banned)]
"""
    subprocess.run([sys.executable, "-c", script, file], check=True, capture_output=True)
