"""The figures in docs/guide/sanuli.md are those that come out today."""

import re

import pytest

from lexact.optimal import compare, rank, sanuli

FILES = [None, "finnish/sanuli-2022.txt"]


@pytest.mark.slow
@pytest.mark.parametrize("column", range(len(FILES)))
def test_the_tables(root, request, column):
    game = sanuli(FILES[column] and request.getfixturevalue("data") / FILES[column])
    page = (root / "docs" / "guide" / "sanuli.md").read_text("utf-8")
    rows = re.findall(r"^\| `?([^ `]+)`? \| ([\d,]+ \(.*) \|$", page, re.MULTILINE)
    stated = {name: cells.split(" | ")[column] for name, cells in rows}
    openers = [name for name in stated if name.isupper()]

    result = compare(game, [name for name in stated if name not in openers])
    measured = {
        report.name: f"{report.value:,} ({report.gap})"
        + (f", {report.failures} lost" if report.failures else "")
        for report in result.policies
    }
    for opener, value in rank(game, openers=openers).ranking:
        measured[opener.upper()] = f"{value:,} ({value - result.optimum})"
    assert len(stated) == 14
    assert stated == measured
