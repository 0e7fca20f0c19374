"""Every control of every demo in a real browser, beside `interact`, bqplot and an empty widget."""

import shutil
import tempfile
from pathlib import Path

import nbformat
import pandas as pd

from bayeslab.launch.folder import LESSONS, copy_lessons
from tests import browser as drive
from tests.benchmarks import table, verdict

HERE = Path(__file__).parent
PEERS = ["interact", "bqplot", "floor"]
SURVEY = """
import bayeslab as bl
from bayeslab import datasets, demos
survey = bl.read_survey(datasets.SIMULATED_CLASS).sample({rows}, replace=True, random_state=0)
"""
OWN_DATA = [
    "decision_regions(survey)",
    "shaded_error(survey)",
    "mean_belief(survey.height_cm)",
    "parzen_windows(survey)",
]


def write(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def time_notebook(browser, server, where, name):
    records = []
    with drive.new_page(browser) as page:
        (drive.open_lecture if where == "lecture" else drive.run_notebook)(page, server, f"{name}.ipynb")
        if where == "slowed":
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 3})
        for k, output in enumerate(page.locator(".jp-OutputArea:has(.noUi-handle)").all()):
            output.scroll_into_view_if_needed()
            page.wait_for_timeout(500)
            timed = output.evaluate((HERE / "timing.js").read_text(encoding="utf-8"))
            records += [
                {"where": where, "notebook": name, "figure": f"{name} #{k + 1}"} | record for record in timed
            ]
        if where != "lecture":
            drive.stop_kernel(page)
    return records


def measure():
    lessons, records = [path.stem for path in sorted(LESSONS.glob("*.ipynb"))], []
    with tempfile.TemporaryDirectory() as name, drive.chromium() as browser:
        copy_lessons(folder := Path(name))
        shutil.copy(HERE / "peers.py", folder)
        for peer in PEERS:
            write(folder / f"{peer}.ipynb", f"import peers\npeers.{peer}()")
        for rows in (700, 50_000):
            write(
                folder / f"{rows} rows.ipynb",
                SURVEY.format(rows=rows),
                *(f"demos.{call}" for call in OWN_DATA),
            )
        for where, command, names in [
            ("stock", drive.STOCK_LAB, [*PEERS, lessons[1]]),
            ("open", [drive.BAYESLAB, "open"], [*PEERS, *lessons, "700 rows", "50000 rows"]),
            ("slowed", [drive.BAYESLAB, "open"], [*PEERS, lessons[1]]),
            ("lecture", [drive.BAYESLAB, "present"], lessons),
        ]:
            with drive.Server(*command, folder, *["--expose-app-in-browser"] * ("open" in command)) as server:
                for notebook in names:
                    records += time_notebook(browser, server, where, notebook)
    return pd.DataFrame(records)


def main():
    timed = measure()
    by_place = timed.groupby(["notebook", "where"])[["step", "rate"]].median()
    servers = {"stock": "stock server", "open": "`bayeslab open`", "slowed": "the same, browser slowed 3x"}
    rows = [
        [name, *("{:.0f} ms, {:.1f}/s".format(*by_place.loc[name, where]) for where in servers)]
        for name in [*PEERS, "02_minimum_error_rate"]
    ]
    table("Step, and pictures a second", ["figure", *servers.values()], rows)

    ours = timed[timed.notebook.str.match(r"0\d_") & timed["where"].isin(["open", "lecture"])]
    worst = ours.groupby(["figure", "where"]).agg({"step": "max", "rate": "min"}).unstack().swaplevel(axis=1)
    rows = [[figure, *row["open"], *row["lecture"]] for figure, row in worst.iterrows()]
    table(
        "Each demo's slowest control",
        ["demo", "Lab: step, ms", "Lab: pictures/s", "lecture: step, ms", "lecture: pictures/s"],
        rows,
    )

    slowest, interact = ours.loc[ours.step.idxmax()], by_place.step["interact", "stock"]
    which = f"{slowest.step:.0f} ms ({slowest.figure}, {slowest.label}, {slowest['where']})"
    verdict(
        "slowest control 6x interact",
        f"{interact / slowest.step:.1f}x at {which}",
        interact >= 6 * slowest.step,
    )
    print(
        f"       median of {len(ours)} controls: {ours.step.median():.0f} ms, "
        f"{interact / ours.step.median():.1f}x"
    )
    rates, (stock, tuned) = worst["open"].rate, by_place.rate["bqplot"][["stock", "open"]]
    verdict("median demo 2x bqplot, stock", f"{rates.median()} against {stock}", rates.median() >= 2 * stock)
    verdict("median demo ahead of bqplot, tuned", f"{rates.median()} against {tuned}", rates.median() > tuned)
    verdict("none under 25 a second", f"slowest {ours.rate.min()}", ours.rate.min() >= 25)
    verdict("no blank frame", f"{ours.blank.sum():.0f} seen", ours.blank.sum() == 0)
    verdict(
        "last picture is the last value",
        f"{ours.ends.sum()} of {ours.ends.count()} drags",
        ours.ends.dropna().all(),
    )

    small, large = (
        timed[timed.notebook == f"{n} rows"].groupby("figure").rate.median().to_numpy() for n in (700, 50_000)
    )
    table(
        "Pictures a second on a survey",
        ["demo", "700 rows", "50,000 rows"],
        zip(OWN_DATA, small, large, strict=True),
    )
    verdict(
        "50,000 rows within 1.25x", f"at most {(small / large).max():.2f}x", (small / large).max() <= 1.25
    )
