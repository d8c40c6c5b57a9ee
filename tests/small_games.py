"""Seeded games that are small enough for the plain recurrence."""

import random
from itertools import product

from lexact.optimal import Game, bulls_and_cows, mastermind, wordle
from lexact.wordlists import load_words

FAMILIES = [
    "eight fight light might night right sight tight wight",
    "batch catch hatch latch match patch watch",
    "bound found hound mound pound round sound wound",
    "shade shake shale shame shape share shave",
]
PROBES = ["flame", "wharf", "blimp", "clomp", "frown", "women", "films", "chomp", "marsh"]
ANSWERS = load_words("wordle-answers").words


def family_game(rng, **rules):
    """Words that differ in one letter, where caps and hard mode really bind."""
    pool = [word for family in rng.sample(FAMILIES, 2) for word in family.split()]
    answers = rng.sample(pool[:7], rng.randint(4, 6)) + rng.sample(pool[7:], 2)
    return wordle(answers, rng.sample(PROBES, 3) + rng.sample(ANSWERS, 2), **rules)


def word_game(rng, **rules):
    """Short words over few letters, so that letters repeat and replies collide."""
    pool = ["".join(word) for word in product("abcd", repeat=3)]
    return wordle(rng.sample(pool, rng.randint(1, 10)), rng.sample(pool, 4), **rules)


def table_game(rng, secrets=None, **rules):
    """Arbitrary replies, in which the winning reply may look like any other."""
    secrets = secrets or rng.randint(1, 9)
    guesses, kinds = secrets + rng.randint(0, 4), rng.randint(1, 4)
    table = [[rng.randrange(kinds) for _ in range(guesses)] for _ in range(guesses)]
    return Game(range(secrets), range(guesses), feedback=lambda g, s: table[g][s], **rules)


def ruled_game(rng, **rules):
    """Arbitrary replies and an arbitrary rule, which may even ban a candidate."""
    banned = {move for move in product(range(13), range(13), range(4)) if rng.random() < 0.06}
    return table_game(rng, legal=lambda *move: move not in banned, **rules)


def peg_game(rng, **rules):
    maker, pegs, colours = rng.choice(
        [(mastermind, 2, 3), (mastermind, 3, 2), (bulls_and_cows, 2, 4), (bulls_and_cows, 3, 3)]
    )
    return maker(pegs, colours, **rules)


def symmetric_word_game(rng, **rules):
    """A list that is closed under swapping two letters and under mirroring."""
    swap = str.maketrans("ab", "ba")
    symmetries = [lambda word: word.translate(swap), lambda word: word[::-1]]
    # Yellows go from the left, so mirroring renames replies but keeps the parts.
    pool = ["".join(word) for word in product("abcd", repeat=3)]

    def closed(words):
        for symmetry in symmetries:
            words = {*words, *map(symmetry, words)}
        return words

    answers, guesses = closed(rng.sample(pool, 3)), closed(rng.sample(pool, 1))
    return wordle(sorted(answers), guesses, **{"symmetries": symmetries, **rules})


def coin_game(rng, **rules):
    """Secrets that cannot be guessed, and guesses that are no secrets."""
    coins = rng.randint(2, 4)
    pans = [p for p in product((-1, 0, 1), repeat=coins) if sum(p) == 0 or rng.random() < 0.1]
    secrets = list(product(range(coins), ("heavy", "light")))
    return Game(secrets, pans, feedback=lambda p, s: p[s[0]] * (s[1] == "heavy" or -1), **rules)


MAKERS = [family_game, word_game, table_game, ruled_game, peg_game, symmetric_word_game]


def random_case(seed, **fixed):
    """A game and an objective, with the mode, cap and weights drawn too."""
    rng = random.Random(seed)
    maker = MAKERS[seed % len(MAKERS)]
    secrets = maker(random.Random(seed)).secrets
    weights = rng.choice([None, None, (1, 2), (0, 1, 5), (1, 3, 10**12)])
    rules = {"max_guesses": rng.choice([None, None, 2, 3, 3, 4, 5])}
    if weights:
        rules["weights"] = [1] + [rng.choice(weights) for _ in secrets[1:]]
    game = maker(random.Random(seed), **rules | fixed)
    objective = rng.choice(["total", "total", "total", "worst", "within:1", "within:2", "within:3"])
    return game.with_rules(mode=rng.choice(game.modes)), objective


def random_ending(rng):
    """The arguments of `Game` for any ending. They draw their answers by the values' texts."""
    salt = rng.random()

    def label(value, kinds):
        return random.Random(f"{salt}{value}").randrange(kinds)

    return rng.choice(
        [
            {},
            {"identify": True},
            {"identify": True},
            {"identify": lambda secret: label(secret, 4)},
            {"identify": lambda secret: min(str(secret))},
            {"wins": lambda guess, secret: label(guess, 5) == label(secret, 5)},
            {"wins": lambda guess, secret: sorted(str(guess)) == sorted(str(secret))},
            {"wins": lambda guess, secret: label((guess, secret), 4) == 0},
        ]
    )


def random_question(seed):
    """A game with any ending, and the arguments of `solve` for an opening and some objectives."""
    rng = random.Random(-seed)
    if seed % 13 == 0:
        game = coin_game(rng, identify=rng.choice([True, lambda s: s[0]]))
    else:
        game, _ = random_case(seed, **random_ending(rng))
    if game.weighted and max(game.weights.values()) > 100:  # Too large for a list of objectives.
        objectives = [rng.choice(["total", "worst", "within:2"])]
    else:
        names = ["total", "worst", "within:1", "within:2", "within:3"]
        objectives = rng.sample(names, rng.choice([1, 1, 2, 2, 3]))
    opening = rng.choices(game.guesses, k=rng.choice([0, 0, 0, 1, 2, 3]))
    return game, {"opening": opening, "objective": ",".join(objectives)}


def matrix_game(replies, **rules):
    """The game whose replies are a NumPy array, with a row for each guess."""
    guesses, secrets = replies.shape
    return Game(
        range(secrets),
        range(guesses),
        feedback=lambda guess, secret: replies[guess, secret],
        feedback_table=lambda guesses, secrets: replies.take(guesses, 0).take(secrets, 1),
        **rules,
    )
