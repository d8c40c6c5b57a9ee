"""Results on standard output; notices and progress on standard error."""

import errno
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import TextIO

from ...support.display import Block, Table
from ...support.progress import Progress, Report
from ...support.text import printable

BAR_WIDTH = 40
LINE_WIDTH = 80
IS_WINDOWS = sys.platform == "win32"


class Exit(IntEnum):
    """What a command returns."""

    PROVEN = 0
    WRONG_FILE = 1
    BAD_INPUT = 2
    STOPPED = 3
    INTERRUPTED = 130


def prepare_streams() -> None:
    """No letter may crash the output. The C locale gets UTF-8, and other encodings get escapes."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # The shell has closed it.
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_ascii = stream.encoding.lower() in ("ascii", "ansi_x3.4-1968", "us-ascii")
            stream.reconfigure(encoding="utf-8" if is_ascii else None, errors="backslashreplace")


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument, as it does a bad file name."""
    is_invalid_write = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (IS_WINDOWS and is_invalid_write)


def _print(text: str, stream: TextIO) -> None:
    """The command goes on when its reader has left, so that it reaches its own exit status."""
    try:
        print(text, file=stream)
    except OSError as error:
        if not is_closed_pipe(error):
            raise


def say(*lines: str) -> None:
    """Print results."""
    _print(printable("\n".join(lines)), sys.stdout)


def notify(message: str) -> None:
    """Print a notice or an error."""
    _print(printable(message), sys.stderr)


def print_json(document: Mapping[str, object]) -> None:
    """Print the one object that `--json` promises."""
    _print(json.dumps(document), sys.stdout)


def line_width() -> int:
    """Less than the usual width only on a narrow terminal, so that pipes always get the same."""
    from shutil import get_terminal_size

    return min(get_terminal_size().columns, LINE_WIDTH) if sys.stdout.isatty() else LINE_WIDTH


def table(header: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> list[str]:
    """Aligned lines. The first `left` columns are text, and the others are numbers."""
    from rich.cells import cell_len

    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

    def padded(column: int, cell: str) -> str:
        space = " " * (widths[column] - cell_len(cell))
        return cell + space if column < left else space + cell

    return ["  ".join(padded(*cell) for cell in enumerate(line)).rstrip() for line in lines]


def lines_of(block: Block) -> list[str]:
    """A table or some text, as lines. A table without rows has none."""
    if isinstance(block, Table):
        return table(*block) if block.rows else []
    return list(block)


def bar_chart(
    distribution: Sequence[int], heading: str = "Guesses", labels: Sequence[str] = ()
) -> list[str]:
    """How many secrets each guess solves."""
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    labels = labels or [str(turn + 1) for turn in range(len(distribution))]
    rows = [(label, f"{count:,}") for label, count in zip(labels, distribution, strict=True)]
    header, *lines = table((heading, "Secrets"), rows, left=0)
    longest = min(BAR_WIDTH, line_width() - len(header) - 2)
    bars = (block * -(-count * longest // max(distribution)) for count in distribution)
    return [header, *(f"{line}  {bar}".rstrip() for line, bar in zip(lines, bars, strict=True))]


@contextmanager
def progress_bar() -> Iterator[Report]:
    """A report that prints notices, and on a terminal draws the current stage as a bar."""
    if not sys.stderr.isatty():
        yield _notices_only
        return
    from rich import progress as bars
    from rich.console import Console
    from rich.table import Column

    display = bars.Progress(
        bars.TextColumn("{task.description}", markup=False, table_column=Column()),
        bars.BarColumn(),
        # On a narrow terminal the bar shrinks and the texts wrap, but the numbers stay whole.
        bars.MofNCompleteColumn(table_column=Column(no_wrap=True)),
        bars.TimeElapsedColumn(table_column=Column(no_wrap=True)),
        bars.TextColumn("{task.fields[detail]}", markup=False, table_column=Column()),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )
    bar = display.add_task("", detail="", visible=False)

    def draw(progress: Progress) -> None:
        _notices_only(progress)
        if progress.total is not None:
            if progress.stage != display.tasks[0].description:
                display.reset(bar, description=progress.stage, visible=True, detail="")
            detail = printable(progress.detail)
            display.update(bar, completed=progress.done, total=progress.total, detail=detail)

    with display:
        yield draw


def _notices_only(progress: Progress) -> None:
    if progress.total is None:
        notify(progress.stage)
