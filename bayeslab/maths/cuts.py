"""Where the decision changes along one feature (lesson 02)."""

import math
from collections.abc import Sequence
from itertools import combinations

from bayeslab.maths.gaussian import Gaussian


def crossings(first: Gaussian, second: Gaussian, log_odds: float) -> tuple[list[float], bool]:
    """The points where g₂ − g₁ changes sign, and whether it is positive to the left of them all.

    `log_odds` is ln P(ω₂) − ln P(ω₁). With t = x − μ₁, g₂ − g₁ = a t² + b t + c.
    """
    s1, s2, gap = first.std, second.std, second.mean - first.mean
    k = log_odds + math.log(s1 / s2)
    a = (s2 - s1) / s1 * (s2 + s1) / s1 / (2 * s2**2)
    b = gap / s2**2
    c = k - gap * b / 2
    if a == 0:
        return ([first.mean - c / b], b < 0) if b else ([], c > 0)
    discriminant = (gap / s1 / s2) ** 2 - 4 * a * k  # b² − 4ac, with its large terms cancelled by hand
    if discriminant <= 0:
        return [], a > 0
    q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2  # this form stays accurate when a is tiny
    return [first.mean + q / a, first.mean + c / q], a > 0


def decision_intervals(
    gaussians: Sequence[Gaussian], log_priors: Sequence[float]
) -> list[tuple[float, float, int]]:
    """The axis as intervals (low, high, index of the winning class). A tie goes to the earlier class."""
    possible = [i for i, value in enumerate(log_priors) if value > -math.inf]
    duels = {
        (i, j): crossings(gaussians[i], gaussians[j], log_priors[j] - log_priors[i])
        for i, j in combinations(possible, 2)
    }
    edges = [-math.inf, *sorted({x for points, _ in duels.values() for x in points}), math.inf]
    intervals: list[tuple[float, float, int]] = []
    for low, high in zip(edges, edges[1:], strict=False):
        winner = possible[0]
        for rival in possible[1:]:
            points, leads_at_left = duels[winner, rival]
            if leads_at_left != sum(x <= low for x in points) % 2:  # each crossing swaps the lead
                winner = rival
        if intervals and intervals[-1][2] == winner:
            low = intervals.pop()[0]
        intervals.append((low, high, winner))
    return intervals
