"""Compare an answer with the right one, and with the usual slips."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Exercise:
    """`right` is a number, a letter or a function. `slips` maps each message to its wrong answer."""

    right: Any
    slips: dict[str, Any]
    inputs: Sequence[tuple[Any, ...]] = field(default=())  # the arguments that a function is tried on
    tolerance: float = 0.0  # for a number: how far rounding by hand may take it


@dataclass(frozen=True)
class Verdict:
    number: str
    status: str  # "not attempted", "wrong", "right", or "unknown" for a number that names no exercise
    message: str

    def __repr__(self) -> str:
        sign = {"right": "✓", "wrong": "✗"}.get(self.status, "○")
        return f"{sign} Exercise {self.number}: {self.status}. {self.message}".rstrip()


def judge(exercise: Exercise, answer: Any) -> tuple[str, str]:
    """The status of an answer, and a message."""
    if _blank(answer):
        return "not attempted", "Replace the ... with your answer."
    if exercise.inputs:
        return _judge_function(exercise, answer)
    if isinstance(exercise.right, str):
        answer = answer.strip(" ().").lower() if isinstance(answer, str) else None
    if _same(answer, exercise.right, exercise.tolerance):
        return "right", ""
    for message, slip in exercise.slips.items():
        if _same(answer, slip, exercise.tolerance):
            return "wrong", message
    if isinstance(exercise.right, str):
        return "wrong", 'Give one of the letters, in quotes, such as "a".'
    if _same(answer, 100 * exercise.right, 100 * exercise.tolerance):
        return "wrong", "That looks like a percentage. Give a number from 0 to 1."
    if isinstance(answer, str) or callable(answer):
        return "wrong", "Give one number, without quotes."
    return "wrong", "Check each step, and round only at the end."


def _judge_function(exercise: Exercise, function: Any) -> tuple[str, str]:
    if not callable(function):
        return "wrong", "Pass the function itself, without calling it."
    results = []
    for arguments in exercise.inputs:
        try:
            with np.errstate(all="ignore"):
                results.append(function(*copy.deepcopy(arguments)))
        except NotImplementedError:
            results.append(None)
        except (Exception, SystemExit) as error:
            return "wrong", f"On {_shown(arguments)} your function raised {type(error).__name__}: {error}"
    if all(map(_blank, results)):
        return "not attempted", "Your function returns nothing yet."

    def disagreements(other: Callable[..., Any]) -> list[int]:
        return [k for k, arguments in enumerate(exercise.inputs) if not _same(results[k], other(*arguments))]

    if not (failed := disagreements(exercise.right)):
        return "right", f"It passed on {len(results)} inputs."
    for message, slip in exercise.slips.items():
        if not disagreements(slip):
            return "wrong", message
    arguments = exercise.inputs[failed[0]]
    return (
        "wrong",
        f"On {_shown(arguments)} it gave {_shown(results[failed[0]])}, not "
        f"{_shown(exercise.right(*arguments))}.",
    )


def _blank(value: Any) -> bool:
    return value is None or value is ...


def _same(given: Any, expected: Any, tolerance: float = 0.0) -> bool:
    if isinstance(expected, str) or isinstance(given, str):
        return isinstance(given, str) and given == expected
    try:
        values = np.squeeze(np.asarray(given, dtype=float))
    except Exception:
        return False
    return values.shape == np.shape(expected) and np.allclose(
        values, expected, 1e-6, tolerance + 1e-12, equal_nan=True
    )


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_shown, value))})"
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return str(value.round(6).tolist()) if value.size < 20 else f"an array of {value.size} values"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)[:200]
