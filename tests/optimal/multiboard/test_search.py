"""The search for several boards, against the plain definition and outside values."""

import random

import pytest
from small_games import family_game, peg_game, table_game, word_game

from lexact.optimal import Game, Position, boards, hint, mastermind, rank, solve, wordle
from lexact.optimal.multiboard import engine as engines
from lexact.optimal.multiboard.game import Boards
from lexact.optimal.multiboard.kernel import layout
from lexact.optimal.multiboard.kernel.guesses import rate_root
from lexact.optimal.multiboard.kernel.scan import raise_by_revealing
from lexact.optimal.multiboard.plain import plain_total
from lexact.support.jit import uncached
from lexact.support.progress import silent

MAKERS = [family_game, word_game, table_game, peg_game]
WEIGHTS = [None, None, None, (1, 2), (0, 1, 5), (1, 3, 10**12), (10**9 + 7, 10**9 + 9)]


def random_case(seed, most_tuples=90, distinct=False):
    """A game on two to four boards with weights and a cap, moves played, and an opening."""
    rng, maker = random.Random(seed), MAKERS[seed % len(MAKERS)]
    secrets, weights = maker(random.Random(seed)).secrets, rng.choice(WEIGHTS)
    weights = weights and [1] + [rng.choice(weights) for _ in secrets[1:]]
    single, count = (
        maker(random.Random(seed), weights=None if distinct else weights),
        rng.randint(2, 4),
    )
    count = min(count, len(secrets)) if distinct else count
    game = Boards(single, count, distinct=distinct)
    position = Position.of(game)
    hidden = dict(enumerate((rng.sample if distinct else rng.choices)(secrets, k=count), 1))
    while position.count > most_tuples:
        position = position.against(rng.choice(game.guesses), hidden)
    spare = rng.choice([None, None, 0, 1, 2, 2, 3, 4])
    cap = None if spare is None else max(len(position.moves) + len(position.boards) + spare, 1)
    opening = rng.choices(game.guesses, k=rng.choice([0, 0, 0, 1, 2]))
    return game.with_rules(max_guesses=cap), position.moves, opening


def check(game, moves, opening, **options):
    expected = plain_total(game, moves, opening=opening)
    result = solve(game, moves, opening=opening, **options)
    assert (result.value, result.bound) == (expected, expected)
    assert result.status == ("infeasible" if expected is None else "optimal")
    if result.strategy:
        lengths, weights = dict(result.strategy.lengths()), result.position.weights
        assert sum(weights[secrets] * length for secrets, length in lengths.items()) == expected
        counts = [list(lengths.values()).count(n + 1) for n in range(max(lengths.values()))]
        assert result.distribution == counts
        assert len(moves) + len(counts) <= (game.max_guesses or 99)


@pytest.mark.parametrize(
    ("pegs", "colours", "count", "total"),
    [(2, 2, 2, 42), (2, 3, 2, 257), (3, 3, 2, 2651), (2, 3, 3, 2793)],
)
def test_reference_values(pegs, colours, count, total):
    result = solve(boards(mastermind(pegs, colours), count))
    assert (result.status, result.value) == ("optimal", total)
    assert sum(result.distribution) == colours ** (pegs * count)


def test_the_plain_definition_has_the_reference_values():
    assert [plain_total(boards(mastermind(2, n), 2)) for n in (2, 3)] == [42, 257]


@pytest.mark.parametrize("seed", range(40))
def test_solve_matches_plain(seed):
    check(*random_case(seed), threads=1 + seed % 2)


@pytest.mark.parametrize("seed", range(40))
def test_distinct_secrets_match_plain(seed):
    check(*random_case(seed, distinct=True), threads=1)


@pytest.mark.parametrize("seed", range(12))
def test_rounding_changes_nothing_for_distinct_secrets(seed, monkeypatch):
    monkeypatch.setattr("lexact.optimal.multiboard.rounding.EXACT_FLOATS", 0)
    check(*random_case(seed, 60, distinct=True), threads=1)


@pytest.mark.slow
@pytest.mark.parametrize("distinct", [False, True])
@pytest.mark.parametrize("seed", range(40, 200))
def test_larger_games_match_plain(seed, distinct):
    check(*random_case(seed, 300, distinct))


@pytest.mark.parametrize("seed", range(18))
def test_many_copies_of_the_probes_change_nothing(seed):
    """Only so many guesses repay the bound that reveals a board."""
    rng, secrets, probes = random.Random(seed), 6 + seed % 2, 4
    table = [
        [rng.randrange(4 if g >= secrets else 1 + g % 2) for _ in range(secrets)] for g in range(11)
    ]
    weights = [rng.choice([1, 1, 2, 5]) for _ in range(secrets)] if seed % 4 > 1 else None
    weights = None if (distinct := seed >= 12) else weights

    def game(copies):
        def feedback(guess, secret):
            return table[guess if guess < secrets else secrets + guess % probes][secret]

        guesses = range(secrets + probes * copies)
        return boards(
            Game(range(secrets), guesses, feedback=feedback, weights=weights), 2, distinct=distinct
        )

    expected = {guess: plain_total(game(1), opening=[guess]) for guess in (0, 1)}
    assert dict(rank(game(200), openers=expected).ranking) == expected


@pytest.mark.parametrize("seed", range(200, 220))
def test_rank_and_hint_match_plain(seed):
    game, moves, opening = random_case(seed, 30, distinct=seed >= 212)
    if Position.of(game, moves).is_over:
        moves = ()
        game = boards(table_game(random.Random(seed), 3), 2)
        opening = []
    totals = {g: plain_total(game, moves, opening=[*opening, g]) for g in game.guesses}
    expected = sorted(totals.items(), key=lambda row: (row[1] is None, row[1]))
    assert rank(game, moves, opening=opening).ranking == expected
    assert rank(game, moves, opening=opening, top=3).ranking == expected[:3]
    advice, best = hint(game, moves, time_limit=60), plain_total(game, moves)
    assert advice.value == best
    judge = game.with_rules(max_guesses=None) if best is None else game
    for guess, value in advice.ranking:
        assert value == plain_total(judge, moves, opening=[guess])


@pytest.mark.parametrize("seed", range(12))
def test_one_board_is_the_ordinary_game(seed):
    rng = random.Random(seed)
    game = MAKERS[seed % len(MAKERS)](rng, max_guesses=rng.choice([None, 3, 4]))
    assert boards(game, 1) is game
    assert solve(Boards(game, 1)).value == solve(game).value


def test_one_board_of_real_words_is_the_ordinary_game():
    game, moves = wordle(), ["salet:bbbbb"]
    assert solve(Boards(game, 1), moves).value == solve(game, moves).value


@pytest.mark.parametrize("seed", range(300, 306))
def test_a_small_memo_and_little_room_for_children_change_nothing(seed, monkeypatch):
    rng = random.Random(seed)
    game = boards(table_game(rng, 14), 2).with_rules(max_guesses=rng.choice([None, 7, 9]))
    roomy = solve(game, threads=2)
    monkeypatch.setattr(layout, "CHILD_CELLS", 2)
    monkeypatch.setattr(engines, "memo_bytes", lambda *_: 0)
    cramped = solve(game, threads=1)
    assert cramped.value == roomy.value
    assert not roomy.strategy or cramped.strategy.to_dict() == roomy.strategy.to_dict()


def test_a_guess_with_more_replies_than_a_byte_holds():
    def feedback(guess, secret):
        return secret if guess == "oracle" else 0

    # The oracle comes first, and then each distinct secret.
    result = solve(boards(Game(range(300), ["oracle"], feedback=feedback), 2))
    assert (result.opener, result.value) == ("oracle", 3 * 300**2 - 300)


def test_many_boards_count_past_64_bits():
    result = solve(boards(Game(range(3), feedback=lambda guess, secret: 0), 48))
    # Three guesses, unless no board hides the last secret, or either of the last two.
    assert (result.status, result.value) == ("optimal", 3 * 3**48 - 2**48 - 1)


@pytest.mark.parametrize("seconds", [0, 0.02, 0.1])
def test_a_stopped_search_brackets_the_optimum(seconds):
    result = solve(boards(mastermind(3, 4), 2), time_limit=seconds)
    assert result.opener in result.position.guesses
    assert 3 * 64**2 < result.bound <= solve(result.position.game).value <= (result.value or 10**9)


def test_revealing_a_board_gives_a_true_bound_that_can_be_tight():
    reveal = uncached(lambda search, told: raise_by_revealing(search, 0, told))
    raised = tight = 0
    for seed in range(25):
        rng = random.Random(seed)
        weights = [rng.choice([1, 1, 2, 5]) for _ in range(7)] if seed % 2 else None
        game = boards(table_game(rng, 7, weights=weights), 2)
        position = Position.of(game).against(game.guesses[-1], {1: 0, 2: 1})
        engine = engines.Engine(position, 1, 1, None, silent)
        search = engine._search_at(engine._root, engine.left)
        rate_root(search)
        for told in range(2):
            reveal(search, told)
        for number, waste in enumerate(search.bounds[0].tolist()):
            exact = plain_total(game, position.moves, opening=[engine.guesses[number]])
            assert engine._total(waste) <= exact, seed
            raised += engine._total(waste) > engine.bound(number)
            tight += engine._total(waste) == exact > engine.bound(number)
    assert raised > tight > 0
