"""Asking one of the five functions of guessing games, and printing its answer."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from lexact.optimal.result import Answer
from lexact.optimal.rules import claims

from ...support.display import Block
from .listing import with_exit_status
from .terminal import Exit, lines_of, print_json, progress_bar, say

if TYPE_CHECKING:
    from ..options.game import RunFlags

AnyAnswer = TypeVar("AnyAnswer", bound=Answer)


def ask(
    run: "RunFlags", function: Callable[..., AnyAnswer], *arguments: Any, **named: Any
) -> tuple[AnyAnswer, Exit]:
    """The answer and its exit status. After Ctrl-C it is what had been found so far."""

    def search() -> AnyAnswer:
        with progress_bar() as progress:
            return function(*arguments, **named, **run.options(progress))

    return with_exit_status(search, optimise=False)


def show(answer: Answer, as_json: bool, blocks: Iterable[Block] | None = None) -> None:
    """Print the JSON, or else its own or the given blocks, and then what they hold for."""
    if as_json:
        print_json(answer.to_dict())
    else:
        paragraphs = filter(None, map(lines_of, blocks or answer.blocks()))
        lines = [line for paragraph in paragraphs for line in (*paragraph, "")]
        say(*lines, *claims.setting_lines(answer.position))
