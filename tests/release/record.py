"""Print what a manual's generated references show, as `manual.json` holds it.

At a release, run `python tests/release/record.py docs > tests/release/manual.json`, and bring the
tables in the tests beside this file up to date with the guides and with `output.md`.
"""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path

NEVER_BUILT = {"Solution", "Solutions"}  # The manual does not say what their arguments are.


def sections(text, level):
    _, *parts = re.split(rf"^{'#' * level} (.*)\n", text, flags=re.MULTILINE)
    return zip(parts[::2], parts[1::2], strict=True)


def names(page):
    """Each name and member, with its signature if it is called."""
    for package, entries in sections(page, 2):
        for name, text in sections(entries, 3):
            call = name not in NEVER_BUILT and re.match(rf"\n`{name}(\(.*\))`\n", text)
            yield f"{package}:{name}", call[1] if call else ""
            for line in re.findall(r"^Fields: (.*)", text, re.MULTILINE):
                yield from ((f"{package}:{name}.{field}", "") for field in re.findall(r"\w+", line))
            arguments = re.findall(r"(\w+)(?:=[^,]*)?[,)]", call[1]) if call else []
            for member, signature in re.findall(r"^- `(\w+)(\(.*?\))?`", text, re.MULTILINE):
                if signature or member not in arguments:
                    yield f"{package}:{name}.{member}", signature


def flags(page):
    """Each command's flags, with `=` after one that takes a value."""
    found, commands = defaultdict(list), []
    for line in page.splitlines():
        if line.startswith(("## ", "For `")):
            commands = re.findall(r"(?:## |`)([a-z]+)", line)
        elif row := re.match(r"\| `(--[\w-]+(?:, --[\w-]+)?)( )?", line):
            for command in commands:
                found[command] += [flag + "=" * bool(row[2]) for flag in row[1].split(", ")]
    return {command: " ".join(taken) for command, taken in found.items()}


if __name__ == "__main__":
    reference = Path(sys.argv[1]) / "reference"
    api, commands = ((reference / page).read_text("utf-8") for page in ("api.md", "commands.md"))
    print(json.dumps({"names": dict(names(api)), "flags": flags(commands)}, indent=1))
