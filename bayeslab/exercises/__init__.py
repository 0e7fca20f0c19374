"""`check` tells a student whether an exercise is not attempted, wrong or right.

The checks are for practice. The answers are in this package, so they are not secure grading.
"""

from bayeslab.exercises.checking import Verdict, judge
from bayeslab.exercises.key import EXERCISES

__all__ = ["check"]


def check(number: str, answer: object = ...) -> Verdict:
    """Check the answer to an exercise such as "2.1". This never raises."""
    if str(number) not in EXERCISES:
        return Verdict(number, "unknown", f"The exercises are {', '.join(EXERCISES)}.")
    return Verdict(number, *judge(EXERCISES[str(number)], answer))
