"""python -m tests.benchmarks [PART ...]"""

import os
import platform
import sys
from importlib.metadata import version

from tests.benchmarks import (
    classifier,
    handwriting,
    kernels,
    marking,
    mixture,
    naive_bayes,
    site,
    sliders,
    survey,
)

PARTS = {
    "sliders": sliders.main,
    "slow": sliders.slow_laptop,
    "site": site.dragging,
    "loading": site.loading,
    "classifier": classifier.main,
    "naive_bayes": naive_bayes.main,
    "mixture": mixture.main,
    "handwriting": handwriting.main,
    "marking": marking.main,
    "survey": survey.main,
    "lessons": kernels.lessons,
    "memory": kernels.memory,
}
if set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"{__doc__}\nThe parts are {', '.join(PARTS)}.")
packages = ["numpy", "pandas", "matplotlib", "jupyterlab", "ipykernel", "voila", "bqplot", "scikit-learn"]
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
print(", ".join(f"{name} {version(name)}" for name in packages))
for name in sys.argv[1:] or PARTS:
    PARTS[name]()
