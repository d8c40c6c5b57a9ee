"""Run the benchmarks, or those named, and print a Markdown table. Run nothing else meanwhile."""

import importlib
import subprocess
import sys
from pathlib import Path

from harness import JOBS, ON_REQUEST, Row, Skip


def line(row: Row) -> str:
    verdict = ""
    if row.target:
        field, most = row.target
        unit = {"cpu": "s CPU", "wall": "s wall", "megabytes": "MB"}[field]
        verdict = f"{most:.4g} {unit}: {'met' if getattr(row, field) <= most else 'MISSED'}"
    numbers = f"{row.cpu:.3g} | {row.wall:.3g} | {row.megabytes:.0f}"
    return f"| {row.name} | {numbers} | {verdict} | {row.note} |"


def main(names: list[str]) -> int:
    for module in sorted(Path(__file__).parent.glob("jobs_*.py")):
        importlib.import_module(module.stem)
    if names[:1] == ["--child"]:
        try:
            for row in JOBS[names[1]]():
                print(line(row), flush=True)
        except Skip as reason:
            print(f"| {names[1]} | | | | | skipped: {reason} |")
        return 0
    if unknown := set(names) - set(JOBS):
        raise SystemExit(f"No job {', '.join(sorted(unknown))}. Choose from {', '.join(JOBS)}.")
    print("| Job | CPU s | Wall s | Peak MB | Target | Result |")
    print("| --- | --: | --: | --: | --- | --- |", flush=True)
    # Each job has a process of its own, so that its peak memory is its own.
    statuses = [
        subprocess.call([sys.executable, __file__, "--child", name])
        for name in names or [name for name in JOBS if name not in ON_REQUEST]
    ]
    return int(any(statuses))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
