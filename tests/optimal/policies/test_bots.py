"""Policies that keep state, programs, and strategy files."""

import itertools
import random
import shlex
import signal
import subprocess
import sys
import time
from collections import Counter
from types import SimpleNamespace

import psutil
import pytest

from lexact import InputError
from lexact.optimal import Game, boards, compare, mastermind, solve, wordle
from lexact.optimal.games.pegs import black_and_white
from lexact.optimal.policies import SanuliHybrid, playout
from lexact.testing import assert_near_optimal

GAME = mastermind(2, 4)
FAMILY = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]
BISECTION = """
for line in sys.stdin:
    low, high = 0, 6
    for guess, reply in json.loads(line)["moves"]:
        low, high = (int(guess) + 1, high) if reply == "True" else (low, int(guess) - 1)
    print((low + high) // 2, end="\\r\\n", flush=True)
print("goodbye")
"""


def first_candidate(position):
    return position.candidates[0]


class Sieve:
    """Plays the first candidate, from a list of its own that it narrows by each new move."""

    def __init__(self):
        self.reset()

    def reset(self):
        self.left = list(GAME.secrets)

    def __call__(self, position):
        for guess, reply in position.moves[-1:]:
            self.left = [code for code in self.left if black_and_white(guess, code) == reply]
        return self.left[0]


@pytest.mark.parametrize("opening", [[], ["12", "34"]])
def test_a_policy_with_state_plays_whole_games(opening):
    plain, *others = compare(GAME, [first_candidate, Sieve, Sieve()], opening=opening).policies
    assert [(r.name, r.strategy) for r in others] == [("Sieve", plain.strategy)] * 2


def test_a_policy_with_state_has_to_play_alike_in_every_game():
    games = itertools.count()

    class Fickle:
        def __init__(self):
            self.skip = next(games)

        def __call__(self, position):
            return position.candidates[self.skip % len(position.candidates)]

    class Needy(Fickle):
        def __init__(self, words):
            pass

    fickle, needy = compare(GAME, [Fickle, Needy]).policies
    assert fickle.fault.startswith("At the start, it played 11 in one game and 12 in another.")
    assert "raised TypeError" in needy.fault
    with pytest.raises(InputError, match="not a policy"):
        compare(GAME, [dict])


def at_random_where(applies, seed):
    choose = random.Random(seed).choice
    return lambda at: choose(at.candidates[:2]) if applies(at) else at.candidates[0]


@pytest.fixture
def clock(monkeypatch):
    """The time that rechecks go by. Only the test moves it."""
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(playout, "time", clock)
    return clock


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "applies",
    [lambda at: True, lambda at: not at.moves, lambda at: len(at.candidates) == 2],
    ids=["always", "opener", "last pair"],
)
def test_random_play_is_refused(clock, applies, seed):
    function = at_random_where(applies, seed)

    class Bot:
        def __call__(self, position):
            return function(position)

    class Hybrid(Bot, SanuliHybrid):
        pass

    for report in compare(GAME, [function, Bot, Hybrid()]).policies:
        assert "at random" in report.fault
        assert (report.value, report.gap, report.strategy) == (None, None, None)
    with pytest.raises(AssertionError, match="at random"):
        assert_near_optimal(GAME, function, max_gap=1000, cache=False)


def test_several_boards_play_no_random_policy():
    with pytest.raises(InputError, match="policies"):
        compare(boards(wordle(FAMILY), 2), at_random_where(bool, 0))


def test_a_slow_policy_is_seldom_asked_again_and_yet_is_checked(clock):
    asked = Counter()

    def slow(policy):
        def choose(position):
            clock.now += 10 if position.moves else 100
            asked[position.moves] += 1
            return policy(position)

        return choose

    game = mastermind(3, 5)
    [honest] = compare(game, slow(first_candidate)).policies
    assert (honest.fault, asked[()]) == (None, 2)
    assert asked.total() <= 1.1 * len(asked) + honest.worst_case
    [late] = compare(game, slow(at_random_where(lambda at: at.moves, 0))).policies
    assert "at random" in late.fault


@pytest.fixture
def program(tmp_path):
    """A policy from a script, which has a space in its name and notes its process id."""

    def make(source):
        note = f"print(os.getpid(), file=open({str(tmp_path / 'ids')!r}, 'a'), flush=True)"
        (tmp_path / "my bot.py").write_text(f"import json, os, sys, time\n{note}\n{source}")
        return "exec:" + shlex.join([sys.executable, "-ISE", str(tmp_path / "my bot.py")])

    yield make
    ids = [int(number) for number in (tmp_path / "ids").read_text().split()]
    started = [process for process in psutil.process_iter() if process.pid in ids]
    _, left = psutil.wait_procs(started, timeout=0.3)
    assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []


def test_a_program_that_plays_at_random_is_refused(program, clock):
    source = "import random\nfor _ in sys.stdin: print(random.choice([11, 12]), flush=True)"
    [report] = compare(GAME, program(source)).policies
    assert (report.value, "at random" in report.fault) == (None, True)


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_hung_program_and_its_children_end_with_lexact(program, tmp_path, name):
    note = f"print(os.getpid(), file=open({str(tmp_path / 'ids')!r}, 'a'), flush=True)"
    policy, ids = program(f"input()\nos.fork() or {note}\ntime.sleep(60)"), tmp_path / "ids"
    ids.touch()
    script = f"from lexact.optimal import *; compare(mastermind(2, 2), {policy!r})"
    with subprocess.Popen([sys.executable, "-c", script]) as lexact:
        while len(ids.read_text().split()) < 2:
            assert lexact.poll() is None
            time.sleep(0.02)
        bots = [psutil.Process(int(number)) for number in ids.read_text().split()]
        lexact.send_signal(getattr(signal, name))
    _, left = psutil.wait_procs(bots, timeout=0.5)
    assert [bot for bot in left if bot.status() != psutil.STATUS_ZOMBIE] == []


def test_a_program_is_started_once(program, tmp_path):
    game = Game(range(7), feedback=lambda guess, secret: guess < secret)
    [report] = compare(game, program(BISECTION)).policies
    assert (report.fault, report.value, report.gap) == (None, 17, 0)
    assert len((tmp_path / "ids").read_text().split()) == 1


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("sys.exit(3)", "At the start, its program ended with status 3."),
        ("while '[]' in input(): print(11, flush=True)", "After 11:10, its program ended with"),
        ("print('Welcome!', flush=True); time.sleep(60)", "Welcome! is not an allowed guess"),
        ("print(flush=True); time.sleep(60)", "it gave no guess."),
        ("os.write(1, b'\\xff\\n'); time.sleep(60)", "its guess is illegal"),
        ("os.write(1, b'11\\n12\\n'); time.sleep(60)", "more than one line"),
        ("while True: os.write(1, b'1' * 100)", "a line of over 4,096 bytes"),
        pytest.param("os.close(1); time.sleep(60)", "closed its output", marks=pytest.mark.slow),
    ],
)
def test_a_faulty_program_is_reported_and_ended(program, source, fault):
    bad, good = compare(GAME, [program(source), first_candidate]).policies
    assert fault in bad.fault
    assert (bad.value, good.fault) == (None, None)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_program_that_hangs_is_ended_with_its_children(program, tmp_path):
    note = f"print(os.getpid(), file=open({str(tmp_path / 'ids')!r}, 'a'), flush=True)"
    policy = program(f"os.fork() or {note}\nprint(11)\ntime.sleep(60)")
    assert "has to flush" in compare(GAME, policy, patience=1.5).policies[0].fault
    assert compare(GAME, policy, time_limit=1.5).status == "stopped"
    assert len((tmp_path / "ids").read_text().split()) == 4


@pytest.mark.parametrize(
    ("policy", "cause"),
    [("exec:", "needs a command"), ("exec:'a", "closing quotation"), ("exec:./none", "executable")],
)
def test_a_command_that_cannot_run_is_refused(policy, cause):
    with pytest.raises(InputError, match=cause):
        compare(GAME, policy)


def test_strategies_and_their_files_are_policies(tmp_path):
    strategy = solve(GAME, opener="11").strategy
    for format in ("json", "selby", "paths"):
        strategy.save(tmp_path / format, format)
    given = [strategy, tmp_path / "json", str(tmp_path / "selby"), str(tmp_path / "paths")]
    assert [report.strategy for report in compare(GAME, given).policies] == [strategy] * 4
    [report] = compare(GAME, strategy, opening=["12"]).policies
    assert "does not reach this position" in report.fault
    [report] = compare(mastermind(2, 5), tmp_path / "paths").policies
    assert "not a strategy for this game" in report.fault


def test_a_file_may_break_the_cap_as_any_policy_may(tmp_path):
    (tmp_path / "tree").write_text("\n".join(",".join(FAMILY[: n + 1]) for n in range(7)))
    [report] = compare(wordle(FAMILY), tmp_path / "tree").policies
    assert (report.value, report.failures) == (28, 1)
