"""What people need who play today's game."""

import io

import pytest

from lexact.optimal import Game, Move, review, solve, wordle
from lexact.wordlists import load_words

ANSWERS = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]
PROBES = ["blimp", "clomp", "natch"]


@pytest.fixture
def family(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "answers.txt").write_text("\n".join(ANSWERS))
    (tmp_path / "guesses.txt").write_text("\n".join(PROBES))
    (tmp_path / "past.txt").write_text(
        "Date;Word\n1.2.2024;BATCH\n2.2.2024;Catch\n3.2.2024;crane\n"
    )
    return ["wordle", "--answers", "answers.txt", "--guesses", "guesses.txt"]


@pytest.fixture
def playing(lexact, monkeypatch, family):
    def play(*lines, moves=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return lexact("play", *family, *moves)

    return play


def test_past_answers_are_still_guesses(lexact, family):
    ran = lexact("solve", *family, "--exclude", "past.txt", "--certificate", "proof", "--json")
    value = solve(wordle(ANSWERS[2:], ANSWERS + PROBES)).value
    assert [ran.json[key] for key in ("value", "secrets", "guesses")] == [value, 5, 10]
    assert ran.json["lists"][0]["name"] == "answers.txt less 2"
    assert "past.txt: excluded 2 answers; 1 other word matched no answer." in ran.err
    assert lexact("verify", "proof", "--json").json["value"] == value
    assert lexact("hint", *family[:3], "--exclude", "past.txt", "--json").json["guesses"] == 7


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve wordle --answers answers.txt --exclude answers.txt", "no secrets"),
        ("solve mastermind --exclude past.txt", "does not apply"),
        ("solve wordle --exclude past.txt --tree past.txt", "same file as an input"),
        ("review wordle salet:bbbbb crane", "gives salet:bybyb, not salet:bbbbb"),
        ("review wordle salet crane:bbbbb", "--secret"),
        ("review wordle salet:ggggy", "impossible"),
        ("review wordle salet:ggggg crane:ggggg", "has won"),
        ("review wordle salet:bbbbb crane:ggggg", "not salet:bbbbb"),
    ],
)
def test_mistakes(lexact, family, arguments, cause):
    ran = lexact(*arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_answers_alone_get_a_notice(lexact, family):
    assert "Add --guesses wordle-guesses" in lexact("solve", *family[:3]).err
    assert lexact("solve", *family).err == ""


def test_a_refused_guess_gives_way_to_the_next_best(playing):
    second = solve(wordle(ANSWERS, PROBES[1:])).value
    out = playing("refused", "", "refused", "undo", "undo").out
    prompts = [line.split(":")[0] for line in out.splitlines() if line.startswith("Guess 1")]
    assert [p[9:-1] for p in prompts] == ["BLIMP", "CLOMP", "BATCH", "CLOMP", "BLIMP"]
    assert f"CLOMP: {second} guesses" in out


def test_a_refused_word_is_no_candidate(playing):
    ran = playing("refused", "refused", "refused", "refused", moves=["blimp:bbbbb", "clomp:ybbbb"])
    counts = [line for line in ran.out.splitlines() if "candidate" in line and "After" not in line]
    assert counts == ["2 candidates: HATCH WATCH", "1 candidate: WATCH", "1 candidate: NATCH"]
    assert "The answer is on none of our lists" in ran.out


@pytest.mark.parametrize(
    "played",
    [
        "blimp hatch watch",
        "blimp:bbbbb hatch:bgggg watch:ggggg",
        "BLIMP:00000 hatch watch",
        "blimp hatch:⬛🟩🟩🟩🟩 watch --secret watch",
    ],
)
def test_ways_to_give_a_game_for_review(lexact, family, played):
    expected = lexact("review", *family, "--secret", "watch", "blimp", "hatch", "watch")
    assert lexact("review", *family, *played.split()) == expected
    assert expected.status == 0


def test_an_unfinished_game_is_reviewed_from_its_moves(lexact, family):
    expected = lexact("review", *family, "--secret", "watch", "blimp", "hatch")
    assert lexact("review", *family, "blimp:bbbbb", "hatch:bgggg") == expected


def test_a_guess_that_looks_like_a_move_is_a_guess():
    game = Game([(0, 1), (1, 0), "1:2"], feedback=lambda guess, secret: 0)
    moves = review(game, None, [(0, 1), Move((1, 0), 0), "1:2"]).moves
    assert [move.guess for move in moves] == list(game.secrets)


def test_ordinary_words_come_first_off_the_list(lexact):
    english, moves = load_words("english"), ["maser:bgggg", "--answers", "nyt-answers"]
    ran = lexact("hint", "wordle-nyt", *moves, "--runners-up", "30", "--json").json
    is_obscure = [word not in english for word in ran["candidates"]]
    assert is_obscure == sorted(is_obscure)
    assert ran["candidates"].index("laser") < ran["candidates"].index("caser")
    order = [(row["value"], row["guess"] not in english) for row in ran["ranking"]]
    assert order == sorted(order)
    shown = " ".join(ran["candidates"]).upper()
    assert shown in lexact("hint", "wordle-nyt", *moves).out


def test_playing_an_opening_until_the_secret_is_identified(playing, family):
    family[-1] = "wordle-guesses"
    options = ["--identify", "--opener", "natch", "--opener", "clomp", "--objective", "worst,total"]
    ran = playing("won", "bgggg", "ybbby", moves=options)
    assert "NATCH, CLOMP: at most" in ran.out
    assert "Guess 2 [CLOMP]" in ran.out
    assert ran.out.endswith("1 candidate: PATCH\nIdentified in 2 guesses.\n")
    assert "NATCH cannot win here" in ran.err


def test_playing_a_game_with_its_own_rule_for_winning(lexact, monkeypatch, tmp_path):
    (tmp_path / "near.py").write_text(
        "from lexact.optimal import Game\n"
        "def side(g, s): return 'near' if abs(g - s) < 2 else 'up' if s > g else 'down'\n"
        "game = Game(range(9), [1, 4, 7], feedback=side, wins=lambda g, s: abs(g - s) < 2)\n"
    )
    monkeypatch.setattr("sys.stdin", io.StringIO("up\nnear\n"))
    assert lexact("play", tmp_path / "near.py").out.endswith("Solved in 2 guesses.\n")
    moves = lexact("review", tmp_path / "near.py", "1:up", "4:up", "7:near", "--json").json["moves"]
    assert [move["loss"] for move in moves] == [pytest.approx(3 / 9), 0, 0]


def test_hints_and_reviews_of_identification(lexact):
    game = ["mastermind", "--pegs", "2", "--colours", "3", "--identify"]
    assert "Guess  Candidate  Total    Mean  Worst" in (
        lexact("hint", *game, "--objective", "total,worst").out
    )
    assert "The game is over" in lexact("hint", *game, "12:02").out
    assert len(lexact("review", *game, "11:10", "12:02", "--json").json["moves"]) == 2
    assert "Give --secret" in lexact("review", *game, "11", "12").err
    assert "is over before" in lexact("review", *game, "--secret", "21", "12", "21").err
