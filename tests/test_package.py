"""Imports run one way and change nothing, the bundled data are right, and the docs' examples run."""

import ast
import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest
from matplotlib import pyplot

import bayeslab as bl
from bayeslab import datasets, demos
from scripts.simulate_class import simulated_class

PACKAGE = Path(bl.__file__).parent
ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "maths": set(),
    "data": set(),
    "datasets": {"maths"},
    "figures": {"maths"},
    "plots": {"figures", "maths"},
    "demos": {"figures", "maths", "datasets"},
    "exercises": {"maths"},
    "launch": set(),
}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    names = set()
    for path in [*PACKAGE.glob(f"{layer}/*.py"), *PACKAGE.glob(f"{layer}.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names |= {prefix + alias.name for alias in node.names}
    assert names
    assert {name.split(".")[1] for name in names if name.startswith("bayeslab.")} <= MAY_IMPORT[layer] | {
        layer
    }
    if layer == "maths":
        assert {name.split(".")[0] for name in names} - sys.stdlib_module_names == {
            "numpy",
            "scipy",
            "bayeslab",
        }


def test_importing_and_drawing_change_no_global_state():
    script = """
import sys, warnings
import numpy as np, scipy.optimize, scipy.spatial, scipy.special
filters, seed = list(warnings.filters), np.random.get_state()[1].copy()
import bayeslab
assert not {"pandas", "matplotlib", "ipywidgets"} & set(sys.modules)
assert warnings.filters == filters
import matplotlib
matplotlib.use("agg")
before = dict(matplotlib.rcParams)
from bayeslab import datasets, demos, plots
demos.repeated_samples()._repr_mimebundle_()
plots.histograms(datasets.nhanes(), "height_cm")
assert dict(matplotlib.rcParams) == before and (np.random.get_state()[1] == seed).all()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_nhanes_has_its_published_summary():
    summary = datasets.nhanes().groupby("sex").height_cm.agg(["size", "mean", "std"]).round(1)
    assert summary.to_numpy().tolist() == [[527, 161.2, 6.8], [501, 174.7, 7.2]]


def test_the_simulated_class_is_its_generators_output():
    assert datasets.SIMULATED_CLASS.read_text(encoding="utf-8-sig") == simulated_class()
    survey = bl.read_survey(datasets.SIMULATED_CLASS)
    assert survey.sex.value_counts().to_dict() == {"male": 569, "female": 167}
    assert survey.groupby("sex").height_cm.mean().tolist() == pytest.approx([162.9, 173.8], abs=0.7)
    assert survey.sprint_50m_s.isna().mean() == pytest.approx(0.72, abs=0.03)


def test_the_blank_sheet_reads_once_filled_and_is_never_replaced(tmp_path):
    datasets.save_blank_sheet(path := tmp_path / "class.csv")
    path.write_bytes(path.read_bytes() + "女,160,50,8.5\n".encode())
    with pytest.raises(FileExistsError):
        datasets.save_blank_sheet(path)
    assert bl.read_survey(path).to_numpy().tolist() == [["female", 160, 50, 8.5]]


@pytest.mark.parametrize("page", ["reference.md", "teaching.md", "surveys.md"])
def test_the_docs_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    blocks = re.findall(
        r"```(pycon|python)\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL
    )
    assert blocks
    for kind, code in blocks:
        if kind == "python":
            exec(code, names)
        else:
            test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names = test.globs
    for demo in [value for value in names.values() if isinstance(value, demos.Demo)]:
        assert "image/png" in demo._repr_mimebundle_()[0]
    pyplot.close("all")


def test_the_reference_names_everything_public():
    text = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert [name for name in bl.__all__ + demos.__all__ if name not in text] == []
