"""Putting games and values into words and JSON, for the commands and the pages."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from lexact.support.text import counted

from .game import Game
from .notation import Move, text_of
from .objective import TOTAL, WORST, Objective, Objectives
from .position import Position
from .table_trust import is_table_sampled


def shown(guess: object) -> str:
    """A guess for people to read. Words are in capitals wherever that changes no letter."""
    text = text_of(guess)
    return text.upper() if text.upper().lower() == text else text


def guess_json(guess: object) -> str | None:
    return None if guess is None else text_of(guess)


def amount(position: Position, objective: Objective, value: float) -> str:
    """A value as a number in the units of the weights. Only an expected value is a float."""
    scale = 1 if objective == WORST else position.weight_scale
    if isinstance(value, float):
        return f"{value / scale:,.4f}"
    digits = len(str(scale)) - 1
    if scale == 10**digits:
        return f"{Decimal(f'{value}e-{digits}'):,f}"
    return f"{value:,}/{scale:,}"


def _value_text(position: Position, objective: Objective, value: float) -> str:
    """Such as `7,920 guesses (3.4212 a game)`."""
    game, weight = position.game, position.weight
    number, more = amount(position, objective, value), "more " if position.moves else ""
    cost = "further cost" if position.moves else "cost"
    if objective == WORST:
        guesses = counted(int(value), more + "guess", more + "guesses")
        return f"a {cost} of at most {number}" if game.has_costs else f"at most {guesses}"
    if objective == TOTAL:
        mean = f" ({value / weight:.4f} a game)" if weight else ""
        if game.has_costs:
            return f"a {'weighted' if game.weighted else 'total'} {cost} of {number}{mean}"
        noun = "weighted guesses" if game.weighted else "guess" if value == 1 else "guesses"
        return f"{number} {more}{noun}{mean}"
    rounds = counted(objective.rounds, more + "guess", more + "guesses")
    if game.has_costs:
        rounds = f"a {cost} of {objective.rounds:,}"
    whole = f"{amount(position, objective, weight)} {'weight' if game.weighted else 'secrets'}"
    return f"{number} of {whole} solved within {rounds}"


def values_text(position: Position, objectives: Objectives, values: Sequence[float]) -> str:
    """The same, for the first few of several objectives."""
    pairs = zip(objectives, values, strict=False)
    return ", then ".join(_value_text(position, *pair) for pair in pairs)


def effort(game: Game, moves: Sequence[Move], last: Sequence[Move] = ()) -> str:
    """What a game took, such as `3 guesses, at a cost of 2`, if one of `last` ended it."""
    guesses = counted(len(moves) + bool(last), "guess", "guesses")
    spent = sum(game.cost_of(*move) for move in moves)
    costs = sorted({spent + game.cost_of(*move) for move in last}) or [spent]
    listed = " or ".join(f"{cost:,}" for cost in costs)
    return f"{guesses}, at a cost of {listed}" if game.has_costs else guesses


def setting_lines(position: Position) -> list[str]:
    """The rules and the lists that a result holds for."""
    game = position.game
    cap = game.max_guesses
    rules = [
        f"{game.mode} mode",
        f"at most {counted(cap, 'guess', 'guesses')}" if cap else "no cap",
    ]
    if not game.is_won_by_equality:
        rules.append("ends once identified" if game.identify else "its own rule for winning")
    if game.has_costs:
        rules.append("with costs")
    if game.distinct:
        rules.append("the secrets all differ")
    if game.weighted:
        decimals = counted((len(str(game.weight_scale)) - 1) // game.board_count, "decimal")
        rules.append(f"weights rounded to {decimals}" if game.weights_rounded else "weighted")
    lines = [f"Game     {', '.join([game.name, *rules])}"]
    lines += [
        f"{role.capitalize():<8} {name}: {size:,}, fingerprint {fingerprint}"
        for role, name, size, fingerprint in game.listings()
    ]
    if is_table_sampled(game):
        lines.append("Table    this holds for feedback_table, which was checked only on a sample")
    if position.moves:
        left = counted(position.count, "candidate")
        lines.append(f"After    {' '.join(map(str, position.moves))}: {left}")
    return lines


def setting_json(position: Position) -> dict[str, Any]:
    """The same, as JSON keys."""
    game = position.game
    return {
        "game": game.name,
        "boards": game.board_count,
        "distinct": game.distinct,
        "mode": game.mode,
        "max_guesses": game.max_guesses,
        "ending": game.ending.name,
        "has_costs": game.has_costs,
        "moves": [str(move) for move in position.moves],
        "secrets": position.count,
        "guesses": len(position.guesses),
        "weight_scale": position.weight_scale,
        "weights_rounded": game.weights_rounded,
        "table_sampled": is_table_sampled(game),
        "lists": [listing._asdict() for listing in game.listings()],
    }
