"""Run what a student typed into a page, and give it to the notebooks' own `check`."""

import ast
import io
import math
import textwrap
from contextlib import redirect_stdout
from statistics import NormalDist
from typing import Any

import numpy as np

import bayeslab
from bayeslab.exercises import check
from bayeslab.exercises.verdict import Verdict
from bayeslab.maths.machinery.numerics import Phi
from bayeslab.words import _

# What the lessons' first cells import. The last two stand in for those of scipy.special.
READY = {
    "np": np,
    "math": math,
    "bl": bayeslab,
    "ndtr": lambda z: Phi(np.asarray(z, float)[()]),
    "ndtri": lambda p: np.vectorize(NormalDist().inv_cdf, [float])(p)[()],
}
MOST_PRINTED = 2000  # characters
# As typed on a Chinese keyboard or a phone, or copied from a formula. NFKC would also turn 8² into 82.
PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "。−×÷“”‘’\u3000\xa0", ".-*/\"\"''  "
)


def checked(number: str, code: str, name: str) -> dict[str, str]:
    """The verdict on the variable `name` once the code has run, after whatever the code printed."""
    with redirect_stdout(printed := io.StringIO()):
        verdict = _verdict(number, textwrap.dedent(code.translate(PLAIN)), name)
    return {"status": verdict.status, "text": f"{printed.getvalue()[:MOST_PRINTED]}\n{verdict!r}".strip()}


def _verdict(number: str, code: str, name: str) -> Verdict:
    names: dict[str, Any] = READY | {"check": check}
    try:
        statements = ast.parse(code).body
        last = statements.pop().value if statements and isinstance(statements[-1], ast.Expr) else None  # type: ignore[attr-defined]
        exec(compile(ast.Module(statements, []), "<answer>", "exec"), names)
        value = last and eval(compile(ast.Expression(last), "<answer>", "eval"), names)
    except SyntaxError as error:
        advice = _("Python cannot read line {line}: {error}", line=error.lineno, error=error.msg)
    except ModuleNotFoundError as error:
        advice = _("This page has no {name}. Use NumPy, or work in the notebook.", name=error.name)
    except BaseException as error:
        advice = _("Your code raised {kind}: {error}", kind=type(error).__name__, error=str(error))
    else:
        if name in names or last or not statements:
            return check(number, names.get(name, value))  # a bare number, or sum, is its own answer
        advice = _("Your code must define {name}.", name=name)
    return Verdict(number, "wrong", advice)
