"""A survey file as plain rows of cells, numbered as the user's spreadsheet or editor numbers them."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import charset_normalizer
import pandas as pd
from python_calamine import CalamineError

from bayeslab.data.spellings import header_name

Rows = list[list[Any]]  # rows[k] is the file's row k + 1, and an empty cell is ""

MAX_ROWS = 600_000
MAX_BYTES = 100_000_000
MAX_CELLS = 30_000_000
MAX_UNPACKED = 400_000_000
TOP = 100  # the header is looked for in this many rows
WORKBOOKS = (".xls", ".xlsx", ".xlsm", ".ods")


def read_sheets(path: Path) -> dict[str, Rows]:
    """Each sheet's rows. A text file is one sheet, named ""."""
    if not path.is_file():
        raise NoSuchFile(
            f"There is no such file. Check the name, or give the full path: this folder is {Path.cwd()}."
        )
    _refuse_past(path.stat().st_size, MAX_BYTES, "bytes")
    return _workbook(path) if path.suffix.lower() in WORKBOOKS else {"": _text(path.read_bytes())}


class NoSuchFile(FileNotFoundError, ValueError):
    """A missing file, which is caught as either kind of error."""


def _refuse_past(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ValueError(
            f"It has {size:,} {unit}, past the limit of {limit:,}. Copy the survey alone into a new file."
        )


def _workbook(path: Path) -> dict[str, Rows]:
    try:
        if zipfile.is_zipfile(path):
            _check_unpacked_size(path)
        book = pd.read_excel(
            path, sheet_name=None, header=None, dtype=object, na_filter=False, engine="calamine"
        )
    except (CalamineError, zipfile.BadZipFile):
        raise ValueError(
            "It is empty, damaged, protected by a password, or not a workbook. "
            "Open it in a spreadsheet program and save it again as .xlsx or .csv."
        ) from None
    _refuse_past(max(map(len, book.values()), default=0), MAX_ROWS, "rows")
    return {name: sheet.to_numpy().tolist() for name, sheet in book.items()}


def _check_unpacked_size(path: Path) -> None:
    """A small workbook can unpack to gigabytes, so ask it for its size before reading it."""
    with zipfile.ZipFile(path) as archive:
        _refuse_past(sum(part.file_size for part in archive.infolist()), MAX_UNPACKED, "bytes unpacked")
        for name in archive.namelist():
            with archive.open(name) as part:
                if corner := re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', part.read(2048)):
                    width = sum((letter - 64) * 26**k for k, letter in enumerate(corner[1][::-1]))
                    _refuse_past(width * int(corner[2]), MAX_CELLS, "cells")


def _text(data: bytes) -> Rows:
    _refuse_past(max(data.count(b"\n"), data.count(b"\r")), MAX_ROWS, "rows")
    decoded = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "gb18030", "cp1252"]
    ).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise ValueError("It is damaged, or not text. Save it again as .xlsx or as CSV (UTF-8).")

    def cells_understood(separator: str) -> tuple[int, int]:
        top = list(islice(_split(text[:200_000], separator), TOP))
        names = max((len({header_name(cell) for cell in row} - {None}) for row in top), default=0)
        return names, 0 if names else sum(
            bool(re.fullmatch(r"\s*\d+([.,]\d+)?\s*", c)) for row in top for c in row
        )

    try:
        return list(_split(text, max("\t;,，；| ", key=cells_understood), strict=True))
    except csv.Error as error:
        raise ValueError(
            f'A quotation mark (") is not closed ({error}). Remove it, or save as .xlsx.'
        ) from None


def _split(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if separator == " ":  # any run of white space, except inside "Height (cm)" or "50 m"
        cell = re.compile(r'"([^"]*)"|((?:50 m\b|[^\s(（])\S*?(?:\s*[(（][^)）]*[)）]\S*)?)(?=\s|$)')
        return (
            [a or b for a, b in cell.findall(line)] if re.search('[(（"]|50 m', line) else line.split()
            for line in lines
        )
    lines = (line.replace('"', "") if line.startswith("#") else line for line in lines)
    if (
        separator in ",，" and "，" in text and (separator == "，" or '"' not in text)
    ):  # typed with both commas
        lines, separator = (line.replace("，", ",") for line in lines), ","
    return _checked(csv.reader(lines, delimiter=separator, skipinitialspace=True), separator, strict)


def _checked(rows: Iterator[list[str]], separator: str, strict: bool) -> Iterator[list[str]]:
    """An unclosed quotation mark would swallow the rows after it into one cell."""
    for number, row in enumerate(rows, 1):
        if strict and row and "\n" in row[-1] and row[-1].count(separator) >= max(2, row[-1].count("\n")):
            raise csv.Error(f"row {number}")
        yield row
