"""Finding the command that is asked for, and reading its arguments."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from .. import InputError, __version__
from .options.groups import with_groups
from .output.terminal import Exit

# Each is a function in the module of the same name.
COMMANDS = (
    *("solve", "rank", "verify", "score", "compare", "hint", "play", "review", "permutation"),
    *("static", "opening"),
    *("disjoint", "square", "fill", "anagram", "grid", "words"),
)

# Typer exports only this one of the usage errors, so their base class is found through it.
_UsageError = next(kind for kind in typer.BadParameter.__mro__ if kind.__name__ == "UsageError")


class _Command(TyperCommand):
    """Refuses an option that is given twice, of which Typer would keep only the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given: list[Any] = self.make_parser(ctx).parse_args(args=list(args))[2]
        for option in dict.fromkeys(given):
            if given.count(option) > 1 and not option.multiple:
                name = "/".join([*option.opts, *option.secondary_opts])
                if option.secondary_opts or not option.is_flag:
                    ctx.fail(f"{name} is given more than once, but takes one value. Keep one.")
        return super().parse_args(ctx, args)


def dispatch(arguments: Sequence[str]) -> int:
    """Run a command. Wrong usage raises `InputError`, like any other bad input."""
    name = arguments[0] if arguments and not arguments[0].startswith("-") else None
    if name == "help":
        return dispatch([*arguments[1:2], "--help"])
    if name is not None and name not in COMMANDS:
        raise InputError(f"There is no command {name}. Start with one of {', '.join(COMMANDS)}.")
    # Typer is slow to set up a command, so it gets only the one that is asked for.
    app = typer_app([name] if name else COMMANDS)
    try:
        return int(app(arguments, prog_name="lexact", standalone_mode=False) or Exit.PROVEN)
    except typer.Abort:
        return Exit.INTERRUPTED
    except SystemExit as stop:  # Typer turns a closed pipe into status 1.
        raise stop.__context__ if isinstance(stop.__context__, BrokenPipeError) else stop from None
    except Exception as error:
        if not isinstance(error, _UsageError):
            raise
        cause = error.format_message()  # type: ignore[attr-defined]
        ending = "" if cause.endswith((".", "?")) else "."
        command = f"lexact {name}" if name else "lexact"
        raise InputError(f"{cause}{ending} See `{command} --help`.") from None


def typer_app(names: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_before_any_command)
    for name in names:
        command = getattr(import_module(f"lexact.cli.commands.{name}"), name)
        # Without `short_help`, the list of commands cuts each summary off.
        app.command(cls=_Command, short_help=command.__doc__)(with_groups(command))
    return app


def _before_any_command(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Solve word puzzles and guessing games exactly."""
    if version or context.invoked_subcommand is None:
        print(f"lexact {__version__}" if version else context.get_help())
        raise typer.Exit
