"""The look of every figure: large type, and a colour-blind-safe colour with a second cue for each class."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib import font_manager


class Look(NamedTuple):
    color: str
    dash: str
    hatch: str
    marker: str


LOOKS = [
    Look("#D55E00", "solid", "/", "o"),
    Look("#0072B2", "dashed", "\\", "^"),
    Look("#009E73", "dashdot", "|", "s"),
    Look("#CC79A7", "dotted", "-", "D"),
    Look("#56B4E9", "solid", "/", "v"),
]
INK, GREY, YELLOW, GREEN, PURPLE = "#222222", "#777777", "#F0E442", "#009E73", "#882255"
FONT_SIZE = 15

# Windows, macOS, then Linux. DejaVu Sans comes first and supplies the minus sign that some of these lack.
CHINESE_FONTS = [
    *["Microsoft YaHei", "Microsoft JhengHei", "SimHei", "SimSun"],
    *["PingFang SC", "Hiragino Sans GB", "Heiti SC", "Heiti TC", "Arial Unicode MS"],
    *["Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Source Han Sans SC", "Source Han Sans CN"],
    *["WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Droid Sans Fallback"],
]
AXIS_LABELS = {
    "height_cm": "height (cm)",
    "weight_kg": "weight (kg)",
    "sprint_50m_s": "50 m time (s)",
    "vital_capacity_ml": "vital capacity (ml)",
    "bill_length_mm": "bill length (mm)",
    "flipper_length_mm": "flipper length (mm)",
}


def look(k: int) -> Look:
    """How class k is drawn."""
    return LOOKS[k % len(LOOKS)]


def plain(text: Any) -> str:
    """Text that matplotlib will show as it is, and not read as a formula."""
    text = str(text).replace("$", r"\$")
    return f" {text}" if text.startswith("_") else text  # a legend would leave it out


def feature_label(column: Any) -> str:
    """A column's name with its unit, where the unit is known."""
    return AXIS_LABELS.get(column, str(column))


@cache
def fonts() -> list[str]:
    installed = set(font_manager.get_font_names())
    return ["DejaVu Sans", *[name for name in CHINESE_FONTS if name in installed][:2]]


def course_style() -> AbstractContextManager[None]:
    """The style, in force only inside a `with` block."""
    settings: dict[Any, Any] = {
        "font.family": fonts(),
        "font.size": FONT_SIZE,
        "axes.titlesize": FONT_SIZE,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "lines.linewidth": 2.5,
        "legend.frameon": False,
        "legend.fontsize": FONT_SIZE - 1,
        "legend.columnspacing": 1.2,
        "legend.handletextpad": 0.5,
        "legend.borderpad": 0.1,
        "legend.handlelength": 1.7,
        "figure.constrained_layout.h_pad": 0.08,
        "figure.constrained_layout.w_pad": 0.1,
        "svg.fonttype": "path",
        "svg.hashsalt": "bayeslab",
        "savefig.bbox": "standard",
        "savefig.transparent": False,
        "text.usetex": False,
    }
    # A figure is a white card in any theme, whatever style the user has chosen for their own plots.
    settings |= dict.fromkeys(["figure.facecolor", "axes.facecolor", "savefig.facecolor"], "white")
    settings |= dict.fromkeys(
        ["text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"], INK
    )
    return mpl.rc_context(settings)
