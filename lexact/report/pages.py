"""The pages of `solve` and `compare`. Styles, script and data are all inside the one file."""

import base64
import hashlib
from collections import Counter
from collections.abc import Sequence
from importlib import resources
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from lexact.optimal import Position, Result, Status, Strategy
from lexact.optimal.comparison.results import Comparison
from lexact.optimal.games.pegs import black_and_white
from lexact.optimal.rules import claims
from lexact.optimal.rules.notation import Guess
from lexact.optimal.rules.offer import Feature

from .. import __version__
from ..support.errors import InputError
from ..support.text import counted, printable
from .explorer import explorer_data


class Bar(NamedTuple):
    """The secrets that take `guesses` guesses, and their share of the weight."""

    guesses: int
    secrets: int
    share: float
    past_cap: bool


def solution_page(
    result: Result, *, opener: Guess = None, arguments: Sequence[str] | None = None
) -> str:
    """The claim, the distribution and the strategy of a result, as HTML.

    The claim holds for the result's own opening. An `opener` that is not the result's is refused.
    `arguments` choose the game on the command line, such as `["wordle", "--mode", "hard"]`. With
    them, the page plays on to an unlisted answer by `lexact hint`, and otherwise by `hint`.
    """
    own = result.opening[0] if result.opening else result.opener
    if opener is not None and result.position.game.find_guess(opener) != own:
        raise InputError(
            f"This result does not open with {claims.shown(opener)}. "
            "Give the opener to `solve`, and make the page of that result."
        )
    named, scope = [("Strategy", result.strategy)], _scope(result.opening)
    if moves := result.position.moves:
        scope += f" after {' '.join(map(str, moves))}"
    return _page("solution.html", result, named, arguments, scope=scope)


def comparison_page(comparison: Comparison, *, arguments: Sequence[str] | None = None) -> str:
    """Policies beside the optimum, with the distribution and the strategy of each, as HTML."""
    best = "Best found" if comparison.optimal.status == Status.STOPPED else "Optimum"
    named = [(policy.name, policy.strategy) for policy in comparison.policies]
    named.insert(0, (best, comparison.optimal.strategy))
    values = {"comparison": comparison, "best": best, "scope": _scope(comparison.optimal.opening)}
    losers = (policy for policy in comparison.policies if policy.losses)
    worst = max(losers, key=lambda policy: (policy.failures or 0, policy.gaps or []), default=None)
    return _page("comparison.html", comparison.optimal, named, arguments, worst=worst, **values)


def _scope(opening: Sequence[Guess]) -> str:
    noun = "opening" if len(opening) > 1 else "opener"
    return f" with the {noun} {', '.join(map(claims.shown, opening))}" if opening else ""


def _page(
    template: str,
    result: Result,
    named: list[tuple[str, Strategy | None]],
    arguments: Sequence[str] | None,
    **values: object,
) -> str:
    position = result.position
    position.game.offer.require(Feature.PAGES)
    strategies = [(name, strategy) for name, strategy in named if strategy]
    style, script = (
        resources.files(__package__).joinpath(name).read_text("utf-8")
        for name in ("page.css", "explorer.js")
    )
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {
        "counted": counted,
        "digest": _digest,
        "grouped": "{:,}".format,
        "shown": claims.shown,
    }
    return environment.get_template(template).render(
        result=result,
        question=result.question,
        position=position,
        game=position.game,
        has_pegs=position.game.feedback is black_and_white,
        setting=[line.split(maxsplit=1) for line in claims.setting_lines(position)],
        charts=[(name, _bars(position, strategy)) for name, strategy in strategies],
        explorer=explorer_data(result.question, strategies, arguments) if strategies else None,
        style=Markup(style),
        script=Markup(script),
        version=__version__,
        **values,
    )


def _bars(position: Position, strategy: Strategy) -> list[Bar]:
    weight: Counter[int] = Counter()
    for secret, length in strategy.lengths().items():
        weight[length] += position.weights[secret]
    whole, left = weight.total() or 1, position.guesses_left
    return [
        Bar(guesses, secrets, weight[guesses] / whole, left is not None and guesses > left)
        for guesses, secrets in enumerate(strategy.distribution(), 1)
    ]


def _visible(value: object) -> object:
    """Control characters could reorder the text around them, and lone surrogates have no UTF-8."""
    return value if isinstance(value, Markup) else printable(str(value))


def _digest(source: str) -> str:
    """How a content security policy names the one script or style sheet that it allows."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
