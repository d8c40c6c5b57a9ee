"""Write the two generated pages of the reference. `make docs` runs this."""

import dataclasses
import importlib
import inspect
import re
import typing
from collections import defaultdict
from pathlib import Path

from typer.main import get_command

from lexact.cli.dispatch import COMMANDS, typer_app

PACKAGES = [".optimal", ".optimal.policies", ".optimal.permutations", ".models", ".graphs"]
PACKAGES += [".wordlists", ".report", ".testing", ""]
# What the rooms of Lexact need of each other's classes. The manual does not promise it.
INTERNAL = {
    "Game": {"start", "restricts_guesses", "is_won_by_equality", "has_colours", "modes"}
    | {"has_spelling_rule", "read_reply", "matching_replies", "listings"},
    "Position": {"known", "move_against", "is_reply", "secret_behind"},
    "Answer": {"question", "blocks", "verdict", "favourite", "settled", "measures"}
    | {"amounts_text", "loss_text"},
}
SHARED_BY = 3  # An option that this many commands take is described once.


def api_page():
    yield "# Python API\n\nGenerated from the docstrings by `make docs`."
    packages = [importlib.import_module(f"lexact{name}") for name in PACKAGES]
    public = [[(name, getattr(p, name)) for name in p.__all__ if name[0] != "_"] for p in packages]
    described = [thing for named in public for _, thing in named]
    for package, named in zip(packages, public, strict=True):
        yield f"## {package.__name__}\n\n{docstring(package)}"
        for name, thing in named:
            yield from entry(name, thing, is_public=True)
        # Classes that are only returned have no public name, but their attributes are public.
        for _, thing in named:
            for kind in returned_classes(thing, described):
                yield from entry(kind.__name__, kind, is_public=False)


def entry(name, thing, is_public):
    yield f"### {name}"
    if not inspect.isclass(thing) and not inspect.isroutine(thing):
        if not is_ours(type(thing)):
            yield f"`{thing}`"
        elif callable(thing):
            yield f"`{name}{signature(thing)}`\n\n{docstring(thing.__call__) or docstring(thing)}"
        else:
            yield f"`{thing!r}`"
        return
    fields = field_names(thing)
    if is_public and (inspect.isroutine(thing) or ("__init__" in vars(thing) and not fields)):
        yield f"`{name}{signature(thing)}`"
    if text := docstring(thing):
        yield text
    if fields:
        yield "Fields: " + ", ".join(f"`{field}`" for field in fields) + "."
    if inspect.isclass(thing) and (members := list(member_lines(thing))):
        yield "\n".join(members)


def is_shown(kind, name):
    return name[0] != "_" and not any(name in INTERNAL.get(b.__name__, ()) for b in kind.__mro__)


def field_names(kind):
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind) if is_shown(kind, field.name)]
    return getattr(kind, "_fields", None) or [*map(str, getattr(kind, "__members__", {}).values())]


def member_lines(kind):
    members = {n: m for base in kind.__mro__[::-1] if is_ours(base) for n, m in vars(base).items()}
    for name, member in members.items():
        if is_shown(kind, name) and name not in field_names(kind) and hasattr(member, "__get__"):
            call = signature(getattr(kind, name)) if callable(getattr(kind, name)) else ""
            text = docstring(getattr(kind, name)).replace("\n", "\n  ").replace("\n  \n", "\n\n")
            yield f"- `{name}{call}`{': ' * bool(text)}{text}"


def returned_classes(thing, described):
    """Our classes that a function returns or a class holds, and those inside them."""
    hints = getattr(thing, "__annotations__", {})
    pending = [hints.get("return")]
    if inspect.isclass(thing):
        pending = [hint for name, hint in hints.items() if is_shown(thing, name)]
    for hint in pending:
        pending += typing.get_args(hint)
        if inspect.isclass(hint) and is_ours(hint) and not any(hint is d for d in described):
            described.append(hint)
            yield hint
            yield from returned_classes(hint, described)


def is_ours(kind):
    return kind.__module__.startswith("lexact")


def signature(function):
    """Without annotations, and with `...` for a default that has no short form."""
    whole, arguments = inspect.signature(function), []
    for argument in whole.parameters.values():
        is_long = argument.default is not argument.empty and len(repr(argument.default)) > 20
        default = ... if is_long else argument.default
        if argument.name != "self":
            arguments.append(argument.replace(annotation=argument.empty, default=default))
    return str(inspect.Signature(arguments)).replace("Ellipsis", "...")


def docstring(thing):
    text = inspect.cleandoc(
        (inspect.getdoc(thing) if inspect.isroutine(thing) else thing.__doc__) or ""
    )
    if text.startswith((f"{getattr(thing, '__name__', '')}(", "Call self as")):  # Python's own.
        return ""
    text = re.sub(r"^>>> .*(\n.+)*", r"```pycon\n\g<0>\n```", text, flags=re.MULTILINE)
    text = re.sub(
        r"^    (\w+): ", r"- `\1`: ", re.sub("(Args|Attributes):\n", "", text), flags=re.MULTILINE
    )
    return re.sub(r"^ {8}(?=\S)", "  ", text, flags=re.MULTILINE)


def commands_page():
    yield (
        "# Commands\n\nGenerated by `make docs` from the same text as `lexact COMMAND --help`. "
        "[Output](output.md) has the exit\nstatuses and the JSON keys."
    )
    commands = get_command(typer_app(COMMANDS)).commands
    takers = defaultdict(list)
    for name, command in commands.items():
        for parameter in command.params:
            takers[row(parameter)].append(name)
    for name, command in commands.items():
        places = [p for p in command.params if p.param_type_name == "argument"]
        words = [p.metavar + "..." * (p.nargs < 0) for p in places]
        usage = [word if p.required else f"[{word}]" for p, word in zip(places, words, strict=True)]
        yield f"## {name}\n\n`{' '.join(['lexact', name, *usage])}`\n\n{command.help}"
        if rows := [r for r in map(row, command.params) if len(takers[r]) < SHARED_BY]:
            yield table(rows)
    yield "## Shared arguments"
    groups = defaultdict(list)
    for line, names in takers.items():
        if len(names) >= SHARED_BY:
            groups[", ".join(f"`{name}`" for name in names)].append(line)
    for names, rows in groups.items():
        yield f"For {names}:\n\n{table(rows)}"


def row(parameter):
    name, text = parameter.metavar, parameter.help or ""
    if parameter.param_type_name == "option":
        flags = ", ".join([*parameter.opts, *parameter.secondary_opts])
        name = flags if parameter.is_flag else f"{flags} {parameter.metavar}"
        if parameter.default and "default" not in text:
            text += f" Default: `{parameter.default}`."
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in (f"`{name}`", text)) + " |"


def table(rows):
    return "\n".join(["| Argument | Meaning |", "| --- | --- |", *rows])


def pages():
    """The path and the text of each page."""
    folder = Path(__file__).parent / "reference"
    for name, blocks in (("api.md", api_page()), ("commands.md", commands_page())):
        yield folder / name, "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    for path, text in pages():
        path.write_text(text, "utf-8")
