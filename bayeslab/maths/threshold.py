"""Rules with one hand-set threshold: decide for the class with the lower mean below it (lesson 02)."""

from typing import Any

import numpy as np

from bayeslab.maths.classifier import BayesClassifier, two_gaussians


def lower_class(model: BayesClassifier) -> int:
    """The index of the class that is decided below the threshold."""
    first, second = two_gaussians(model)
    return int(second.mean < first.mean)


def threshold_errors(model: BayesClassifier, threshold: Any) -> tuple[Any, Any]:
    """P(ωᵢ and wrong) for each class. They add up to the error rate. `threshold` may be an array."""
    first, second = (
        prior * (p.probability(low=threshold) if k == lower_class(model) else p.probability(high=threshold))
        for k, (prior, p) in enumerate(zip(model.priors, model.densities, strict=True))
    )
    return first, second


def best_threshold(model: BayesClassifier, low: float, high: float) -> float:
    """The threshold from `low` to `high` with the least error: a cut point in that range, or else an end."""
    candidates = [float(cut) for cut in model.thresholds() if low < cut < high] + [low, high]
    return candidates[np.add(*threshold_errors(model, candidates)).argmin()]
