"""Excel workbooks."""

import io
import warnings
import zipfile
from typing import TYPE_CHECKING

from lexact.support.errors import InputError, needs_extra

from .. import limits
from ..entries import Entries, Request, listing
from ..tables.columns import looks_like_word
from ..tables.counts import cell_text
from ..tables.table import Table, read_table

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet


def read_workbook(data: bytes, request: Request) -> Entries:
    """The entries of one sheet. Formulas give their saved values."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Of styles and features that are not read.
            rows = _main_sheet(_open(data, request), request)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise request.error(f"the workbook is damaged ({error}). Save it again.") from error
    return read_table(Table(rows, place=lambda index: f"row {index + 1}"), request)


def _open(data: bytes, request: Request) -> "Workbook":
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_size(request.name, sum(member.file_size for member in archive.infolist()))
        if "xl/workbook.xml" not in archive.namelist():
            raise request.error("this archive is no .xlsx workbook. Unpack it, or save it as CSV.")
    with needs_extra("xlsx", f"Reading {request.name}"):
        from openpyxl import load_workbook
    return load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)


def _main_sheet(workbook: "Workbook", request: Request) -> list[list[str]]:
    """The others tend to be covers and notes."""
    visible = (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible")
    sheets = {sheet.title: rows for sheet in visible if any(rows := _rows(sheet, request))}
    if len(sheets) < 2:
        return next(iter(sheets.values()), [])
    title = max(sheets, key=lambda t: sum(any(map(looks_like_word, row)) for row in sheets[t]))
    others = listing([other for other in sheets if other != title])
    request.note(f"read the sheet {title}, which has the most words, and not {others}.")
    return sheets[title]


def _rows(sheet: "ReadOnlyWorksheet", request: Request) -> list[list[str]]:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    rows, cells = [], 0
    for values in sheet.iter_rows(values_only=True):
        cells += len(values) or 1
        limits.check_limit(request.name, cells, limits.MAX_SHEET_CELLS, "cells in a sheet")
        # Excel turns the words true and false into truth values, and this turns them back.
        row = [str(v).lower() if isinstance(v, bool) else cell_text(v) for v in values]
        rows.append(row if any(row) and not row[0].startswith("# ") else [])
    return rows
