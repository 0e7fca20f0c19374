"""`read_survey`: a class's own spreadsheet as a clean table."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from bayeslab.data.cells import Report, read_measure, read_sexes, sex_label
from bayeslab.data.layout import Layout, find_layout
from bayeslab.data.sheets import Rows, read_sheets
from bayeslab.data.spellings import ALWAYS, ANY_HEADER, MEASURES, SUMMARY, header_name, parse_legend, tidy


def read_survey(
    path: str | os.PathLike[str],
    columns: Sequence[str | None] | Mapping[str, str | None] | None = None,
    sex: str | Mapping[Any, str] | None = None,
    sheet: str | int | None = None,
) -> pd.DataFrame:
    """Read a survey from .xls, .xlsx, .ods, CSV, TSV or text separated by spaces.

    The result has `sex` ("male" or "female"), `height_cm`, `weight_kg` and `sprint_50m_s`, with NaN for a
    missing measurement, then `shoe_size` and `vital_capacity_ml` if the file has them. Whatever was
    converted, blanked or skipped is printed, and kept in `attrs["report"]`. Ambiguity raises ValueError.

    columns: names by position for a file with no header (None skips one), or {the file's header: name}.
        A name may give the file's unit, as in "weight_jin", "weight_lb" or "height_in".
    sex: one label for the whole file, or a mapping of codes such as {1: "male", 0: "female"}.
    sheet: the name or the position (from 0) of the sheet to read.
    """
    file = Path(path).expanduser()
    if isinstance(columns, str):
        raise ValueError(f"columns= takes a list or a mapping, such as columns=[{columns!r}].")
    report = Report()
    try:
        rows, layout = _choose_sheet(read_sheets(file), sheet, columns)
        _check_layout(layout, columns, sex, report)
        survey = _read_table(rows, layout, sex, report)
    except ValueError as error:
        raise type(error)(f"{file.name}: {error}") from None
    if report:
        print(f"{file.name}: read {len(survey):,} rows", *report, sep="\n- ")
    survey.attrs["report"] = list(report)
    return survey


def _choose_sheet(sheets: dict[str, Rows], sheet: str | int | None, columns: Any) -> tuple[Rows, Layout]:
    names = list(sheets)
    if sheet is not None:
        if sheet not in names and sheet not in range(len(names)):
            raise ValueError(f"It has no sheet {sheet!r}. Leave sheet= out, or choose from {names}.")
        names = [names[sheet] if isinstance(sheet, int) else sheet]
    layouts = {
        name: find_layout(sheets[name], columns) for name in names if any(map(_has_text, sheets[name]))
    }
    if not layouts:
        raise ValueError("It is empty. Check that the survey was saved to this file.")
    filled = [name for name, layout in layouts.items() if any(map(_has_text, sheets[name][layout.start :]))]
    surveys = [name for name in filled if len(layouts[name].columns) > 1]
    if len(surveys) > 1:
        raise ValueError(
            f"The sheets {surveys} each hold a survey. Choose with read_survey(path, sheet={surveys[0]!r})."
        )
    name = surveys[0] if surveys else max(layouts, key=lambda name: len(layouts[name].columns))
    return sheets[name], layouts[name]


def _has_text(row: list[Any]) -> bool:
    return any(cell != "" and tidy(cell) for cell in row)


def _check_layout(layout: Layout, columns: Any, sex: Any, report: Report) -> None:
    headers = [header for header in layout.header if header][:30]
    if not layout.columns:
        raise ValueError(
            f"No header names sex, height or weight: the first row is {headers}. If the file has no "
            "header, name "
            "its columns in order, as in read_survey(path, columns=['height_cm', 'weight_kg'], sex='male'). "
            "Otherwise translate its headers, as in columns={'Größe': 'height_cm'}."
        )
    asked = {tidy(header) for header in columns} if isinstance(columns, Mapping) else set()
    if unknown := asked - set(map(tidy, headers + layout.header)):
        raise ValueError(f"columns= names {sorted(unknown)}, but the headers are {headers}.")
    if "sex" not in layout.columns and not isinstance(sex, str):
        raise ValueError(
            f"There is no sex column among {headers or columns}. If everyone has one sex, call "
            "read_survey(path, sex='male') or sex='female'. Otherwise name the column: "
            "columns={'its header': 'sex'}."
        )
    if set(layout.columns) == {"sex"}:
        raise ValueError(
            f"No measurement is among the headers {headers}. Name one: columns={{'its header': 'height_cm'}}."
        )
    for header in headers:
        match = ANY_HEADER.search(tidy(header))
        if match and match.lastgroup not in layout.columns and tidy(header) not in asked:
            report.append(
                f"left out the column {header!r}; to use it, pass columns={{{header!r}: {match.lastgroup!r}}}"
            )
    for column in layout.repeats:
        report.append(
            f"left out column {column.position + 1}, which repeats {column.header!r} in a side table"
        )


def _read_table(rows: Rows, layout: Layout, sex: Any, report: Report) -> pd.DataFrame:
    cells = _cells(rows, layout)
    if "sex" in layout.columns:
        legend = sex if isinstance(sex, Mapping) else _legend(rows, layout, report)
        sexes = read_sexes(cells.sex, legend, report)
    if isinstance(sex, str):
        if "sex" in layout.columns and (sexes.dropna() != sex_label(sex)).any():
            raise ValueError(f"sex={sex!r} contradicts the file's own sex column. Leave sex= out.")
        sexes = pd.Series(sex_label(sex), cells.index).where(
            _has_number(cells) | ("sex" in cells and sexes.notna())
        )

    unknown = cells[sexes.isna()]
    _check_second_header(rows, layout, unknown.index)
    people = unknown.index[_has_number(unknown)]
    skipped = set(range(1, len(rows) + 1)).difference(
        cells.index[sexes.notna()], people, range(layout.first + 1, layout.start + 1)
    )
    report.note(
        "skipped, not a person's row", [number for number in sorted(skipped) if _has_text(rows[number - 1])]
    )
    report.note("skipped, sex missing or not recognised", people, cells.get("sex"))
    if len(people) and sexes.isna().all():
        code = cells.sex[people[0]]
        mend = (
            f"Explain the codes, as in sex={{{code!r}: 'male', ...}}"
            if code != ""
            else "Fill it in, or pass sex='male' or 'female'"
        )
        raise ValueError(f"No cell of the sex column says male or female. {mend}.")
    if sexes.isna().all():
        raise ValueError("It has a header but no rows of data. Fill in one row a person.")

    cells = cells[sexes.notna()]
    _check_row_lengths(rows, layout, cells.index)
    survey = pd.DataFrame({"sex": sexes.dropna().astype(str)}).reindex(columns=ALWAYS)
    for name in [name for name in MEASURES if name in cells]:
        survey[name] = read_measure(cells[name], name, layout.columns[name], survey, report)
    for name in [name for name in cells if name not in survey]:  # asked for by columns=
        given = cells[name].where(cells[name] != "")
        numbers = pd.to_numeric(given, errors="coerce")
        survey[name] = numbers if numbers.count() == given.count() else given
    return survey.reset_index(drop=True)


def _cells(rows: Rows, layout: Layout) -> pd.DataFrame:
    """The chosen columns below the header, indexed by the file's row numbers, without comments and totals."""
    body = rows[layout.start :]

    def column(k: int) -> pd.Series:
        values = [row[k] if k < len(row) else "" for row in body]
        return pd.Series(values, np.arange(len(body)) + layout.start + 1, dtype=object)

    if (
        body
        and (widest := max(map(len, body))) <= max(c.position for c in layout.columns.values())
        and not layout.header
    ):
        raise ValueError(f"It has {widest} column(s), and columns= names more. Give one name a column.")
    first, not_a_person = (
        column(0),
        re.compile(rf"\s*(#(?!\d+$|N/A|\w+!)|({SUMMARY})\s*[:：]?\s*$)", re.IGNORECASE),
    )
    notes = [cell for cell in first.unique() if isinstance(cell, str) and not_a_person.match(cell)]
    return pd.DataFrame({name: column(c.position) for name, c in layout.columns.items()})[~first.isin(notes)]


def _has_number(cells: pd.DataFrame) -> pd.Series:
    """Whether any measurement in the row starts with a digit, as no note or header does (bar "50 m")."""
    found = pd.Series(False, cells.index)
    for name in cells.columns.drop("sex", errors="ignore"):
        rest = cells[name][~found]
        found |= cells[name].isin(
            [c for c in rest.unique() if re.match(r"\W?\d", tidy(c)) and not header_name(c)]
        )
    return found


def _legend(rows: Rows, layout: Layout, report: Report) -> dict[str, str] | None:
    """The sex codes that the header gives, or else a note above, below or beside the table."""
    if legend := parse_legend(layout.columns["sex"].header):
        return legend
    for row in rows[: layout.start + 5] + rows[-10:]:
        for cell in [*row, " ".join(map(str, row[:3]))]:
            if re.search("性别|sex|gender|=|表示|代表", tidy(cell)) and (legend := parse_legend(cell)):
                report.append(f"sex: read the codes as {legend}, following a note in the file")
                return legend
    return None


def _check_second_header(rows: Rows, layout: Layout, numbers: pd.Index) -> None:
    """A header repeated further down is harmless, unless it changes the columns' order or units."""
    for number in numbers if layout.header else []:
        row = rows[number - 1]
        if sum(isinstance(cell, str) and bool(ANY_HEADER.search(cell.lower())) for cell in row) > 1:
            again = find_layout([row], None).columns
            if any(
                c.position != (own := layout.columns.get(name, c)).position or c.unit not in (None, own.unit)
                for name, c in again.items()
            ):
                raise ValueError(
                    f"Row {number} starts a second table with other columns or units. Give each table its "
                    "own sheet or file."
                )


def _check_row_lengths(rows: Rows, layout: Layout, numbers: pd.Index) -> None:
    """A bare number past the header's end means that a comma or a space has split a cell in two."""
    width = len(layout.header)
    for number in numbers.tolist() if width else []:
        row = rows[number - 1]
        if len(row) > width and re.fullmatch(r"[\d.]+", tidy(row[width])):
            raise ValueError(
                f"Row {number} has {len(row)} cells and the header {width}, so its values may have shifted. "
                "Write decimals with a point (68.5), and give every column a header."
            )
