"""Run each lesson's own starter cells and solutions against the checks, and every named slip."""

import ast
import re

import nbformat
import numpy as np
import pytest

from bayeslab.exercises import check
from bayeslab.exercises.key import EXERCISES
from bayeslab.launch.folder import LESSONS, tags


def exercises_in_lessons():
    for path in sorted(LESSONS.glob("*.ipynb")):
        cells = nbformat.read(path, as_version=4).cells
        imports = next(cell.source for cell in cells if cell.cell_type == "code")
        for starter, solution in zip(cells, cells[1:], strict=False):
            if "exercise" in tags(starter):
                yield re.search(r'check\("(.+?)"', starter.source)[1], (imports, starter.source, solution)


FOUND = dict(exercises_in_lessons())


def test_every_lesson_has_three_exercises():
    assert list(FOUND) == list(EXERCISES) == [f"{lesson}.{k}" for lesson in range(1, 9) for k in (1, 2, 3)]


@pytest.mark.parametrize("number", FOUND)
def test_the_starter_is_not_attempted_and_the_solution_is_right(number):
    imports, starter, solution = FOUND[number]
    call, names = ast.unparse(ast.parse(starter).body[-1]), {}
    exec(f"{imports}\n{starter}", names)
    assert eval(call, names).status == "not attempted"
    assert tags(solution) == ["solution"]
    assert re.findall("<details><summary>(.*?)<", solution.source) == ["Hint", "Solution"]
    (code,) = re.findall(r"```python\n(.*?)```", solution.source, re.DOTALL)
    exec(code, names)
    assert eval(call, names).status == "right"


@pytest.mark.parametrize("number", EXERCISES)
def test_each_slip_gets_its_own_message(number):
    assert len(EXERCISES[number].slips) >= 2
    for message, slip in EXERCISES[number].slips.items():
        verdict = check(number, slip)
        assert (verdict.status, verdict.message) == ("wrong", message)


def wrong_sign(x, mu, cov, prior):
    inverse = np.linalg.inv(cov)
    return -(
        (x - mu) @ inverse @ (x - mu) + len(x) * np.log(2 * np.pi) + np.log(np.linalg.det(inverse))
    ) / 2 + np.log(prior)


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        ("1.1", 0.9, "likelihood"),
        ("1.1", 15.4, "percentage"),
        ("1.2", lambda p, a, b: a / (a + b), "forgot the priors"),
        ("1.2", lambda p, a, b: 0.517241379, "it gave 0.517241, not 0.818182"),
        ("3.1", 4.06, "σ where the variance"),
        ("4.2", lambda x, s, m, s0: (s**2 * x.sum() + s0**2 * m) / (len(x) * s**2 + s0**2), "swapped"),
        ("5.2", wrong_sign, "determinant's sign"),
        ("6.2", lambda x: (np.nanmean(x), np.nanvar(x, ddof=1)), "N − 1"),
    ],
)
def test_slips_as_students_write_them(number, answer, words):
    assert words in check(number, answer).message


@pytest.mark.parametrize("number", ["1.1", "1.3", "4.2"])
def test_a_check_never_raises(number):
    def vandal(x, *_):
        x[:] = 0
        raise SystemExit

    for answer in [
        "",
        "x",
        [],
        {},
        np.eye(2),
        np.nan,
        1j,
        object(),
        lambda: 1,
        lambda *_: "a",
        lambda *_: 1 / 0,
        vandal,
    ]:
        assert check(number, answer).status == "wrong"
    assert EXERCISES["4.2"].inputs[0][0].all()
    assert check("9.9", 1).status == "unknown"
