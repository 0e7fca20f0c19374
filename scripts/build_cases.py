"""Compute the expected values in tests/cases.json from its inputs, with mpmath and without bayeslab.

To add a case, add a line with its id, kind and input to that file, and run this script.

An input stands for the double nearest to it, since that is the number the tests hand to bayeslab.
Priors are weights to normalise, and a tie goes to the first class.
"""

import json
from itertools import combinations, pairwise
from pathlib import Path

from mpmath import mp

CASES = Path(__file__).parents[1] / "tests" / "cases.json"
WORKING_DIGITS = 60
INTEGRAL_DIGITS = 25
STORED_DIGITS = 15
REACH = 40  # standard deviations; the probability beyond them is below the smallest double


def normal_mass(low, high):
    """P(low < Z < high) for a standard normal Z, taken from the nearer tail so that nothing cancels."""
    if low > 0:
        low, high = -high, -low
    return mp.ncdf(high) - mp.ncdf(low)


def real_roots(a, b, c):
    """The real roots of a x² + b x + c in order, accurate however small a is."""
    if a == 0:
        return [-c / b] if b else []
    discriminant = b * b - 4 * a * c
    if discriminant <= 0:
        return [] if discriminant else [-b / (2 * a)]
    q = -(b + (1 if b >= 0 else -1) * mp.sqrt(discriminant)) / 2
    return sorted([q / a, c / q])


def intervals(cuts):
    """Each interval into which the sorted cuts divide the line, as (low, high, a point inside)."""
    far = 1 + 2 * max(map(abs, cuts), default=0)
    for low, high in pairwise([-mp.inf, *cuts, mp.inf]):
        yield low, high, (max(low, -far) + min(high, far)) / 2


def normalised(weights):
    if min(weights) < 0 or max(weights) == 0:
        raise ValueError("priors must be non-negative and not all zero")
    return [weight / mp.fsum(weights) for weight in weights]


def bayes_1d(means, sds, priors):
    """Cut the line wherever two classes' scores cross, and find the winner of each piece."""
    priors = normalised(priors)
    scores = {  # ln p(x | class) + ln P(class) as a polynomial in x, up to a shared constant
        k: (-1 / (2 * sd**2), mean / sd**2, mp.log(prior / sd) - mean**2 / (2 * sd**2))
        for k, (mean, sd, prior) in enumerate(zip(means, sds, priors, strict=True))
        if prior > 0
    }
    cuts = set()
    for one, other in combinations(scores.values(), 2):
        cuts.update(real_roots(*(p - q for p, q in zip(one, other, strict=True))))

    thresholds, regions, class_errors = [], [], [mp.zero] * len(means)
    for low, high, x in intervals(sorted(cuts)):
        heights = {k: (a * x + b) * x + c for k, (a, b, c) in scores.items()}
        winner = max(heights, key=heights.get)
        if not regions:
            regions.append(winner)
        elif winner != regions[-1]:
            thresholds.append(low)
            regions.append(winner)
        for k, (mean, sd) in enumerate(zip(means, sds, strict=True)):
            if k != winner:
                class_errors[k] += normal_mass((low - mean) / sd, (high - mean) / sd)
    error = mp.fdot(priors, class_errors)
    return {"thresholds": thresholds, "regions": regions, "class_errors": class_errors, "error": error}


def positive_mass(a, b, c):
    """P(a Z² + b Z + c > 0) for a standard normal Z."""
    pieces = intervals(real_roots(a, b, c))
    return mp.fsum(normal_mass(low, high) for low, high, z in pieces if (a * z + b) * z + c > 0)


def positive_mass_2d(squares, slopes, c):
    """P(Σ (squares[i] Zᵢ² + slopes[i] Zᵢ) + c > 0) for two independent standard normals.

    The steeper variable has a closed form, which leaves a slowly varying integrand in the other.
    """
    (p, q), (a, b) = sorted(zip(squares, slopes, strict=True), key=lambda term: mp.norm(term))

    def integrand(z):
        return mp.npdf(z) * positive_mass(a, b, (p * z + q) * z + c)

    # The integrand has a kink wherever the closed form gains or loses its roots, and a sharp bend
    # where it nearly does, as when the boundary is close to a pair of crossing lines.
    kinks = real_roots(4 * a * p, 4 * a * q, 4 * a * c - b * b) + real_roots(0, 2 * p, q)
    edges = sorted({*mp.arange(-REACH, REACH + 1, 4), *(z for z in kinks if abs(z) < REACH)})
    with mp.workdps(INTEGRAL_DIGITS):
        # quad's tolerance is absolute, so a tiny integral has to be scaled up first.
        scale = mp.quad(integrand, edges, maxdegree=1)
        if scale == 0:
            return mp.zero
        value, error = mp.quad(lambda z: integrand(z) / scale, edges, error=True)
    if error > value / 10 ** (STORED_DIGITS + 3):
        raise ArithmeticError(f"the integral did not converge: relative error {mp.nstr(error / value, 2)}")
    return value * scale


def class_error_2d(means, covs, priors, own):
    """The probability that the other class wins a point drawn from class `own`."""
    other = 1 - own
    if 0 in priors or (means[own] == means[other] and covs[own] == covs[other]):
        return mp.zero if priors.index(max(priors)) == own else mp.one
    own_cov, other_cov = mp.matrix(covs[own]), mp.matrix(covs[other])
    gap = mp.matrix(means[other]) - mp.matrix(means[own])
    pull = other_cov**-1 * gap
    # With x = mean + root · axes · z, z is standard normal and the other's lead has no cross term.
    root = mp.cholesky(own_cov)
    squares, axes = mp.eigsy(root.T * (own_cov**-1 - other_cov**-1) * root / 2)
    slopes = (root * axes).T * pull
    log_odds = mp.log(priors[other] / priors[own])
    lead_at_mean = log_odds + (mp.log(mp.det(own_cov) / mp.det(other_cov)) - mp.fdot(gap, pull)) / 2
    return positive_mass_2d(squares, slopes, lead_at_mean)


def bayes_2d(means, covs, priors):
    if not len(means) == len(covs) == len(priors) == 2 or any(len(mean) != 2 for mean in means):
        raise ValueError("bayes_2d takes two classes with two features")
    priors = normalised(priors)
    class_errors = [class_error_2d(means, covs, priors, own) for own in (0, 1)]
    return {"class_errors": class_errors, "error": mp.fdot(priors, class_errors)}


def posterior_mean(sigma, mu0, sigma0, data=None, n=None, xbar=None):
    """The posterior of a normal mean, given the data or else their number and mean."""
    count, total = (n, n * xbar) if data is None else (len(data), mp.fsum(data))
    var = 1 / (count / sigma**2 + 1 / sigma0**2)
    mean = var * (total / sigma**2 + mu0 / sigma0**2)
    half_width = mp.sqrt(2 * var) * mp.erfinv(mp.mpf("0.95"))
    return {
        "mean": mean,
        "var": var,
        "predictive_var": var + sigma**2,
        "interval95": [mean - half_width, mean + half_width],
    }


KINDS = {"bayes_1d": bayes_1d, "bayes_2d": bayes_2d, "posterior_mean": posterior_mean}


def exact(value):
    return [exact(item) for item in value] if isinstance(value, list) else mp.mpf(value)


def rounded(value):
    if isinstance(value, list):
        return [rounded(item) for item in value]
    return value if isinstance(value, int) else float(mp.nstr(value, STORED_DIGITS))


def solved(case: dict) -> dict:
    """The case with `expected` computed from its input alone."""
    try:
        with mp.workdps(WORKING_DIGITS):
            results = KINDS[case["kind"]](**{name: exact(value) for name, value in case["input"].items()})
            expected = {name: rounded(value) for name, value in results.items()}
    except Exception as error:
        error.add_note(f"in the case {case.get('id')}")
        raise
    return {"id": case["id"], "kind": case["kind"], "input": case["input"], "expected": expected}


def file_text(cases: list[dict]) -> str:
    return "[\n" + ",\n".join(json.dumps(case, allow_nan=False) for case in cases) + "\n]\n"


if __name__ == "__main__":
    cases = [solved(case) for case in json.loads(CASES.read_text(encoding="utf-8"))]
    CASES.write_text(file_text(cases), encoding="utf-8", newline="\n")
