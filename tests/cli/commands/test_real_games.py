"""The games that people really play, whose words are not all on our lists."""

import io
import random
from collections import defaultdict
from fractions import Fraction
from itertools import product, takewhile

import pytest

from lexact import InputError
from lexact.optimal import Move, Position, hint, neluli, review, sanuli, wordle, wordle_nyt
from lexact.optimal.advice.unlisted import position_in_play
from lexact.optimal.rules.clues import Clues
from lexact.optimal.rules.colours import colours
from lexact.wordlists import load_words

LISTS = {
    "six.txt": "birch\nperch\nporch\ntorch\nmarsh\ncloud\n",
    "2023.txt": "birch\nperch\n",
    "2024.txt": "porch\nbirch\n",
    "other.txt": "crane\n",
}
SIX = ("--answers", "six.txt", "--guesses", "six.txt")


@pytest.fixture(autouse=True)
def _lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in LISTS.items():
        (tmp_path / name).write_text(text)


@pytest.fixture
def play(lexact, monkeypatch):
    def typing(arguments, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return lexact("play", *arguments, "--threads", 1)

    return typing


def moves_against(secret, *guesses):
    return [f"{guess}:{colours(guess, secret)}" for guess in guesses]


def test_the_likely_answers_hold_those_that_were_played(data):
    likely, played = load_words("nyt-likely"), load_words(data / "wordle/nyt-played-to-2025.txt")
    assert sum(word in likely for word in played) >= 0.997 * len(played)
    assert len(likely) <= 3400
    assert {"gofer", *load_words("nyt-answers")} <= set(likely) <= set(load_words("nyt-guesses"))


def test_past_answers_weigh_a_sixteenth(lexact):
    game = wordle({"birch": 32, "perch": 3, "porch": 1}, past=["BIRCH", "porch", "crane"])
    weights = [Fraction(weight, game.weight_scale) for weight in game.weights.values()]
    assert weights == [2, 3, Fraction(1, 16)]
    ran = lexact("hint", "wordle", *SIX, "--past", "2023.txt", "--past", "2024.txt")
    assert "6 candidates: CLOUD MARSH TORCH BIRCH PERCH PORCH" in ran.out
    assert "2024.txt: lowered the weight of 2 answers." in ran.err


def test_lists_to_exclude_are_joined(lexact):
    lists = ("--exclude", "2023.txt", "--exclude", "2024.txt")
    assert lexact("solve", "wordle", *SIX, *lists, "--json").json["secrets"] == 3


@pytest.mark.parametrize("flag", ["--exclude", "--past"])
def test_a_list_that_names_no_answer_is_refused(lexact, flag):
    ran = lexact("solve", "wordle", *SIX, flag, "2023.txt", flag, "other.txt")
    assert (ran.status, "No word of other.txt (crane) is an answer" in ran.err) == (2, True)


def test_the_times_keeps_its_guesses(lexact):
    ran = lexact("solve", "wordle-nyt", "--answers", "six.txt", "--json")
    assert (ran.json["secrets"], ran.json["guesses"], ran.err) == (6, 14855, "")


def test_a_hint_counts_the_other_ordinary_words():
    moves = moves_against("laser", "maser")
    english = set(load_words("english")) & set(wordle_nyt().guesses)
    fitting = {word for word in english if colours("toads", word) == "bgggg"}
    advice = hint(wordle_nyt(["goads", "crane"]), ["toads:bgggg"])
    assert advice.to_dict()["others"] == len(fitting) - 1 == 2
    assert "2 other ordinary words fit: LOADS ROADS." in advice.verdict()[-1]
    assert hint(wordle(), moves).to_dict()["others"] is None


def test_replies_of_two_boards_as_they_are_shared(lexact):
    moves = ["birch:⬜⬜🟩🟩🟩 ⬜⬜⬜🟨⬜"]
    found = lexact("hint", "dordle", *SIX, *moves, "--json").json
    assert (found["guess"], found["value"]) == ("cloud", 7)
    moves = [*moves, "cloud:🟨⬜⬜⬜⬜ 🟩🟩🟩🟩🟩"]
    padded = lexact("hint", "dordle", *SIX, *moves, "porch:🟩⬜🟩🟩🟩 ⬛⬛⬛⬛⬛", "--json")
    assert padded.json["candidates"] == [["perch"]]


def test_clues_fit_exactly_where_some_spelling_does():
    rng, words = random.Random(1), [*map("".join, product("abcz", repeat=4))]
    guesses = [word for word in words if "z" not in word]
    for _ in range(300):
        secrets = rng.choices(words, k=2)
        moves = [Move(g, colours(g, rng.choice(secrets))) for g in rng.sample(guesses, 2)]
        if rng.random() < 0.3:
            moves[0] = Move(moves[0].guess, "".join(rng.choices("byg", k=4)))
        fits = any(all(colours(g, word) == reply for g, reply in moves) for word in words)
        assert (Clues(moves).example() is not None) == fits


def test_an_answer_on_no_list(lexact, play):
    moves = moves_against("chirp", "birch", "crisp")
    ran = lexact("hint", "wordle", *SIX, *moves)
    assert (ran.status, "CRISP is not on the list of guesses" in ran.err) == (0, True)
    assert "none of our lists" in ran.out
    assert "Known: C _ I _ P; H at 2 or 4; R at 4; no B S." in ran.out
    assert "No listed word fits" in lexact("solve", "wordle", *SIX, moves[0]).err

    ran = play(["wordle", *SIX], moves[0], "", "crisp", "gygbg", "undo", "chirp", "won")
    assert "There is no suggestion" in ran.err
    assert ran.out.endswith("Solved in 2 guesses.\n")


@pytest.mark.parametrize("played", ["birch crisp chirp", "birch:byyyy crisp:gygbg"])
def test_a_review_does_not_judge_what_no_list_has(played):
    moves = review(wordle(LISTS["six.txt"].split()), None, played).moves
    assert [(move.remaining, move.loss is None) for move in moves[:2]] == [(6, False), (0, True)]


@pytest.mark.parametrize("word", ["bir", "birches", "b1rch", "birçh"])
def test_what_cannot_be_a_word_is_still_refused(word):
    with pytest.raises(InputError, match="not an allowed guess"):
        hint(sanuli(), [f"{word}:bbbbb"])


def test_a_usual_opener_need_not_be_listed(lexact, play):
    ran = lexact("hint", "wordle", *SIX, "--opener", "chomp", "--json")
    assert (ran.json["guess"], "CHOMP is not on the list" in ran.err) == ("chomp", True)
    assert "Guess 1 [CHOMP]" in play(["wordle", *SIX, "--opener", "chomp"]).out
    assert lexact("review", "wordle", *SIX, "--opener", "chomp", "chomp", "cloud").status == 0


def test_sanuli_falls_back_on_the_rest_of_finnish(play):
    core, rest = load_words("finnish-core"), load_words("finnish").select(5)
    secret = "skene"
    assert secret in rest
    assert secret not in core
    moves = moves_against(secret, "silta", "kenno", "purje", "hyvyä", "madot")
    assert hint(sanuli(), moves).position.candidates == (secret,)
    ran = play(["sanuli", *moves], "refused", "undo", "won")
    assert "none of our lists" in ran.out
    assert ran.out.endswith("Solved in 6 guesses.\n")


def test_the_other_boards_still_get_advice(lexact, play):
    move = "birch:byyyy/bbggg"
    found = lexact("hint", "dordle", *SIX, move, "--json").json
    assert (found["guess"], found["candidates"][0], found["clues"][1]) == ("perch", [], None)
    ran = play(["dordle", *SIX, move], "chirp ggggg/yybyb", "torch ggggg")
    assert ran.out.endswith("Solved in 3 guesses.\n")
    assert lexact("review", "dordle", *SIX, move, "chirp:ggggg/yybyb").status == 0


def test_two_boards_of_quordle_never_share_their_last_candidate(lexact):
    move = "birch:bbbyb/bbbyb/bbggg/bbgbg"
    found = lexact("hint", "quordle", *SIX, move, "--json").json
    assert found["candidates"][:2] == [["cloud"], []]
    assert "cannot have weights" in lexact("hint", "quordle", *SIX, "--past", "2023.txt").err
    assert Position.of(neluli()).count == 2681**4


def sanuli_games(game, position, secrets, real, lines=()):
    """Each secret with the lines that a player types who follows the hints as far as they go."""
    if not position.candidates or not position.guesses_left:
        yield from ((secret, lines) for secret in secrets)
        return
    guess = position.candidates[0]
    if position.count > 1:
        guess = hint(position.game, position.moves, runners_up=0, threads=1).guess
    if guess not in real:
        game = game.without(guesses=[guess])
        position = position_in_play(game, position.moves)
        yield from sanuli_games(game, position, secrets, real, (*lines, "refused"))
        return
    parts, listed = defaultdict(list), position.split(guess)
    for secret in secrets:
        parts[colours(guess, secret)].append(secret)
    if parts.pop("ggggg", None):
        yield guess, lines
    for reply, part in parts.items():
        after = listed.get(reply) or position_in_play(game, [*position.moves, (guess, reply)])
        yield from sanuli_games(game, after, part, real, (*lines, f"{guess} {reply}"))


@pytest.mark.slow
def test_real_games_of_sanuli(data, root, play):
    game, real = sanuli(), load_words(data / "finnish/sanuli-2022.txt")
    games = dict(sanuli_games(game, game.start(), real, real))
    assert games.keys() == set(real)
    met = {secret for secret, lines in games.items() if "refused" in lines}
    core, finnish = set(real) & set(game.secrets), set(load_words("finnish"))
    assert len(met & core) < 0.03 * len(core)
    page = (root / "docs/guide/sanuli.md").read_text("utf-8")
    for words in (core, set(real) & finnish - core, set(real) - finnish):
        assert f"| {len(words):,} | {len(met & words)} |" in page
    for secret, lines in games.items():
        if secret not in game.weights or "refused" in lines:
            start = [*takewhile(lambda line: line != "refused", lines)]  # These need no hints.
            moves = [line.replace(" ", ":") for line in start]
            ran = play(["sanuli", *moves], *lines[len(start) :], f"{secret} ggggg")
            assert ran.status == 0
            assert ran.out.endswith(("guesses.\n", "No guesses are left.\n")), secret
