"""The `lexact` command."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from lexact import InputError, __version__
from lexact.cli.groups import with_groups
from lexact.cli.terminal import Exit, notify, prepare_streams

# Each is a function in the module of the same name.
COMMANDS = (
    *("solve", "rank", "verify", "score", "compare", "hint", "play", "review", "permutation"),
    *("disjoint", "square", "grid", "words"),
)

# Typer exports only this one of the usage errors, so their base class is found through it.
_UsageError = next(kind for kind in typer.BadParameter.__mro__ if kind.__name__ == "UsageError")


def _app(arguments: Sequence[str]) -> typer.Typer:
    """Typer is slow to set up a command, so it gets only the one that is asked for."""
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(_before_any_command)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        app.command()(with_groups(getattr(import_module(f"lexact.cli.{name}"), name)))
    return app


def _before_any_command(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Solve word puzzles and guessing games exactly."""
    if version or context.invoked_subcommand is None:
        print(f"lexact {__version__}" if version else context.get_help())
        raise typer.Exit


def run(arguments: Sequence[str]) -> int:
    """Run one command and return its exit status."""
    try:
        status = _app(arguments)(arguments, prog_name="lexact", standalone_mode=False)
        sys.stdout.flush()
    except InputError as error:
        notify(f"Error: {error}")
        return Exit.BAD_INPUT
    except MemoryError:
        notify("Error: out of memory. Use smaller lists, or lower --memory.")
        return Exit.BAD_INPUT
    except (KeyboardInterrupt, typer.Abort):
        return Exit.INTERRUPTED
    except BrokenPipeError:
        return _reader_left()
    except SystemExit as stop:  # Typer turns a closed pipe into status 1.
        if isinstance(stop.__context__, BrokenPipeError):
            return _reader_left()
        raise
    except Exception as error:
        if not isinstance(error, _UsageError):
            raise
        notify(f"Error: {error.format_message()} See --help.")  # type: ignore[attr-defined]
        return Exit.BAD_INPUT
    return int(status or Exit.PROVEN)


def _reader_left() -> int:
    """A closed pipe is no error. Python's last flush must not find it either."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return Exit.PROVEN


def main() -> NoReturn:
    # Nothing here multiplies matrices, and idle BLAS threads spin while NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage, and the system frees the rest at exit.
    gc.set_threshold(200_000)
    prepare_streams()
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
