"""Several boards as users meet them: commands, files and refusals."""

import io
import json
import math
from collections import Counter
from itertools import permutations, product
from pathlib import Path

import pytest

from lexact.optimal import Position, boards, compare, dordle, mastermind, neluli, quordle
from lexact.optimal.multiboard.plain import plain_total
from lexact.optimal.policies.greedy import GREEDY, entropy

SMALL = ("mastermind", "--pegs", 2, "--colours", 3, "--boards", 2)
SAMPLE = Path(__file__).parent.parent / "samples" / "boards-strategy-v1.json"


def test_the_named_games():
    games = [dordle(), quordle(), neluli()]
    assert [(g.board_count, g.max_guesses) for g in games] == [(2, 7), (4, 9), (4, 9)]
    assert Position.of(games[1]).count == 2315 * 2314 * 2313 * 2312
    assert [game.distinct for game in games] == [False, True, False]


def test_a_saved_strategy_scores_its_value(lexact, tmp_path):
    solved = lexact("solve", *SMALL, "--tree", tmp_path / "tree.json", "--json").json
    assert (solved["status"], solved["value"], solved["secrets"]) == ("optimal", 257, 81)
    for file in (tmp_path / "tree.json", SAMPLE):
        scored = lexact("score", *SMALL, file, "--json").json
        assert (scored["valid"], scored["value"]) == (True, 257)


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        (lambda file: file["decisions"].pop(), 1, "no decision"),
        (lambda file: file["decisions"].append([1, [0, 0], "11"]), 1, "contradicts"),
        (lambda file: file["decisions"].append([1, [99], "11"]), 1, "not in"),
        (lambda file: file.update(boards=3), 1, "for 3 boards"),
        (lambda file: file.update(sets=7), 1, "has to be a list"),
        (lambda file: file.update(version=3), 2, "Upgrade"),
        (lambda file: file.update(version=2, distinct=True), 1, "Add --distinct"),
    ],
)
def test_a_faulty_strategy_is_explained(lexact, tmp_path, change, status, cause):
    file = json.loads(SAMPLE.read_text())
    change(file)
    (tmp_path / "tree.json").write_text(json.dumps(file))
    ran = lexact("score", *SMALL, tmp_path / "tree.json")
    assert ran.status == status
    assert cause in ran.out + ran.err


@pytest.mark.parametrize("distinct", [False, True])
def test_a_policy_is_valued_as_if_every_game_were_played(distinct):
    game, lengths = boards(mastermind(2, 4), 2, distinct=distinct), Counter()
    words = game.single.secrets
    for secrets in permutations(words, 2) if distinct else product(words, repeat=2):
        position = Position.of(game)
        while not position.is_over:
            position = position.against(entropy(position), dict(enumerate(secrets, 1)))
        lengths[len(position.moves)] += 1
    comparison = compare(game, ["entropy"])
    [report] = comparison.policies
    assert report.distribution == [lengths[turn + 1] for turn in range(max(lengths))]
    assert report.gap == sum(n * games for n, games in lengths.items()) - comparison.optimum


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("moves", [0, 1])
def test_greedy_scores_of_distinct_secrets(count, moves):
    position = Position.of(boards(mastermind(2, 4), count, distinct=True))
    for _ in range(moves):
        position = position.against((1, 1), {1: (2, 3), 2: (3, 4), 3: (1, 2)})
    reply, total = position.game.single.reply, position.count
    scores = {
        "entropy": lambda sizes: sum(n / total * math.log2(total / n) for n in sizes),
        "minimax": max,
        "expected-remaining": lambda sizes: sum(n * n for n in sizes) / total,
        "most-parts": len,
    }
    for name, score in scores.items():
        for guess, found in GREEDY[name].rank(position):
            parts = Counter(tuple(reply(guess, s) for s in own) for own in position.candidates)
            assert found == pytest.approx(score(parts.values()))


def test_distinct_secrets_have_their_own_results_and_files(lexact, tmp_path):
    value = plain_total(boards(mastermind(2, 3), 2, distinct=True))
    for flags, total in (((), 257), (("--distinct",), value)):  # The cache tells them apart.
        assert lexact("hint", *SMALL, *flags, "--json").json["value"] == total
        assert lexact("compare", *SMALL, *flags, "--json").json["optimum"] == total
    solved = lexact("solve", *SMALL, "--distinct", "--tree", tmp_path / "tree.json")
    assert "the secrets all differ" in solved.out
    for file in (tmp_path / "tree.json", SAMPLE.with_name("boards-strategy-v2.json")):
        scored = lexact("score", *SMALL, "--distinct", file, "--json").json
        assert (scored["valid"], scored["value"], scored["secrets"]) == (True, value, 72)
    assert lexact("score", *SMALL, "--distinct", SAMPLE, "--json").json["valid"]


@pytest.mark.parametrize(
    ("move", "cause"), [("12:20/20", "solves two boards"), ("12:02/02", "the same 1 candidate")]
)
def test_replies_that_need_equal_secrets(lexact, move, cause):
    assert cause in lexact("hint", *SMALL, "--distinct", move).err


def test_a_hint_says_whether_it_is_proven(lexact):
    proven = lexact("hint", *SMALL, "--json").json
    assert (proven["proven"], proven["value"], proven["bound"]) == (True, 257, 257)
    ran = lexact("hint", "mastermind", "--boards", 4, "--time-limit", 0)
    assert ran.status == 3
    assert "not proven" in ran.out
    assert "Proven bound" in ran.out


def test_review_values_each_move(lexact):
    moves = lexact("review", *SMALL, 11, 12, 23, "--secret", "23/12", "--json").json["moves"]
    best = {
        row["opener"]: row["value"]
        for row in lexact("rank", *SMALL, "--all", "--json").json["ranking"]
    }
    assert moves[0]["loss"] == pytest.approx((best["11"] - 257) / 81)
    assert moves[0]["loss"] > 0 == moves[-1]["loss"]


def test_play_draws_the_boards_side_by_side(lexact, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("12 20/01\n23 20\n"))
    ran = lexact("play", *SMALL)
    assert ran.status == 0
    assert any("Board 1" in line and "Board 2" in line for line in ran.out.splitlines())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--mode strict", "contradict"),
        ("--certificate proof", "certificates"),
        ("--html page.html", "pages"),
        ("--tree tree --tree-format selby", "Use json"),
        ("--objective worst", "minimises the total"),
        ("--checkpoint run", "time limit"),
        ("--identify", "equals its secret"),
        ("1122:10", "2 boards are open"),
    ],
)
def test_what_is_not_offered_is_refused(lexact, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    ran = lexact("solve", "mastermind", "--boards", 2, *arguments.split())
    assert (ran.status, cause in ran.err) == (2, True)
    assert not list(tmp_path.iterdir())
