"""Disjoint words and word squares.

Figures in process start from a loaded list, once compiled. They include stating the model,
building its tables, and checking and listing every solution.
"""

import json
from collections.abc import Callable, Iterator

from harness import Row, command, expect, job, measure, outside_data

from lexact.models import WordModel, disjoint_words, word_square
from lexact.wordlists import load_words

ENABLE = "english/enable2k.txt"


def both_engines(
    name: str, state: Callable[[], WordModel], count: int, seconds: float
) -> Iterator[Row]:
    def listed(engine: str) -> list[tuple[str, ...]]:
        return sorted(solution.words for solution in state().solutions(engine=engine))

    listed("bitset")  # Compiles, or loads the machine code.
    row, fast = measure(f"{name}, bitset", lambda: listed("bitset"), ("wall", seconds), repeats=21)
    expect(len(fast), count)
    yield row._replace(note=f"{count} solutions")
    row, general = measure(f"{name}, CP-SAT", lambda: listed("cp-sat"), ("wall", 10))
    expect(general, fast)
    yield row._replace(note=f"the same {count}")


@job
def five_words() -> Iterator[Row]:
    words = load_words("wordle-guesses")
    yield from both_engines("Five disjoint words", lambda: disjoint_words(words), 10, 0.005)


@job
def squares() -> Iterator[Row]:
    words = load_words(outside_data(ENABLE))
    name = "4x4 squares with no letter twice, ENABLE2K"
    yield from both_engines(name, lambda: word_square(words, 4, distinct_letters=True), 28, 0.1)


@job
def disjoint_command() -> Iterator[Row]:
    row, output = command("`lexact disjoint`", "disjoint", target=("wall", 1.5), repeats=5)
    expect(len(output.splitlines()), 10)
    yield row._replace(note="10 sets")
    arguments = ("disjoint", "--words", "wordle-answers", "--best", "--json")
    row, output = command("The five answers that cover the most letters", *arguments, repeats=3)
    result = json.loads(output)
    expect((result["status"], result["value"]), ("optimal", 24))
    yield row._replace(note="24 letters, proven")


@job
def streaming() -> Iterator[Row]:
    arguments = ("square", "--size", 4, "--symmetric", "--words", outside_data(ENABLE))
    row, output = command("Piping every symmetric 4x4 square, ENABLE2K", *arguments)
    expect(output.count("\n\n"), 2_586_223)
    yield row._replace(note="2,586,223 squares")
