import os

import matplotlib
import pytest

matplotlib.use("agg")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With BAYESLAB_NO_SKIP set, as in CI, a skipped test is a failed test."""
    report = yield
    if report.skipped and os.environ.get("BAYESLAB_NO_SKIP"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped: {report.longrepr}"
    return report
