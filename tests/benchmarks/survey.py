"""`read_survey` beside a bare pandas read."""

import contextlib
import io
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import bayeslab as bl
from tests.benchmarks import table, verdict
from tests.benchmarks.classifier import best_times


def sheet(n, decimals):
    rng = np.random.default_rng(0)
    columns = {"学号": np.arange(n) + 10**9, "性别": rng.choice(["男", "女"], n)}
    for header, mean, std in [("身高(cm)", 170, 8), ("体重(kg)", 62, 8), ("50米", 8, 0.6)]:
        columns[header] = np.where(rng.random(n) < 0.1, np.nan, rng.normal(mean, std, n).round(decimals))
    return pd.DataFrame(columns)


def main():
    excel = partial(pd.read_excel, engine="calamine")
    forms = {
        "CSV": ("csv", lambda n, path: sheet(n, 1).to_csv(path, index=False), pd.read_csv),
        "CSV, every value different": (
            "csv",
            lambda n, path: sheet(n, 9).to_csv(path, index=False),
            pd.read_csv,
        ),
        "GBK text, spaces": (
            "txt",
            lambda n, path: sheet(n, 1).to_csv(path, index=False, sep=" ", na_rep="-", encoding="gbk"),
            partial(pd.read_csv, sep=" ", encoding="gbk"),
        ),
        "xlsx": ("xlsx", lambda n, path: sheet(n, 1).to_excel(path, index=False), excel),
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        for name, (suffix, write, bare) in forms.items():
            small, large = (Path(folder, f"{n}.{suffix}") for n in (50_000, 500_000))
            write(50_000, small), write(500_000, large)
            ours, theirs, tenfold = best_times(
                partial(bl.read_survey, small), partial(bare, small), partial(bl.read_survey, large)
            )
            rows.append([name, ours, theirs, 2 * theirs + 0.3, tenfold / ours])
    table(
        "Reading 50,000 rows, seconds",
        ["file", "read_survey", "pandas", "allowed", "500,000 rows, times as long"],
        rows,
    )
    verdict(
        "2x pandas + 0.3 s",
        f"at most {max(r[1] / r[3] for r in rows):.0%} of it",
        all(r[1] <= r[3] for r in rows),
    )
