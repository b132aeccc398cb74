"""One look for every figure: large type, and one colour for each kind of thing."""

from functools import cache
from typing import Any

from matplotlib import font_manager

# From Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
DATA = "#0072B2"  # the points
BEST = "#009E73"  # the least-squares line, and the bottom of the bowl
TRIAL = "#D55E00"  # any other line, and whatever the learner moves
RESIDUAL = "#CC79A7"  # residuals and their squares
GUIDE = "#767676"  # means, contours, limits
INK = "#1A1A1A"
# For things that only need telling apart: species, methods, rates. Shape tells them apart too.
SERIES = ["#E69F00", INK, "#56B4E9", "#7B3294", "#999933", "#882255", "#8C510A", "#332288"]
POSITIVE, NEGATIVE = SERIES[0], SERIES[3]  # a product of deviations, by its sign
MARKERS = ["o", "^", "s", "D", "v", "P", "X", "<", "*"]
DASHES = ["-", "--", "-.", ":"]

TYPE_SIZE = 18  # points. The widest figure fills a slide at 4/3 of its size, which makes it 24 px.

CHINESE_FONTS = [
    "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans CJK SC", "Noto Sans CJK JP",
    "Noto Sans SC", "Source Han Sans SC", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "SimHei",
    "Arial Unicode MS", "Droid Sans Fallback",
]  # fmt: skip


def marker_look(k: int) -> dict[str, Any]:
    """The colour and shape of the k-th set of points. No pair comes twice in the first 72."""
    return {"color": SERIES[k % len(SERIES)], "marker": MARKERS[k % len(MARKERS)]}


def line_look(k: int, first_color: int = 0) -> dict[str, Any]:
    """The colour and dashes of the k-th line. No pair comes twice in the first 32."""
    color = SERIES[(first_color + k) % len(SERIES)]
    return {"color": color, "linestyle": DASHES[(k + k // len(SERIES)) % len(DASHES)]}


@cache
def settings() -> dict[Any, Any]:
    """matplotlib's settings for the course."""
    installed = set(font_manager.get_font_names())
    return {
        "font.family": ["DejaVu Sans", *[name for name in CHINESE_FONTS if name in installed][:1]],
        "font.size": TYPE_SIZE,
        "text.parse_math": False,  # A learner's "$" is a dollar sign.
        "figure.constrained_layout.h_pad": 0.08,
        "figure.constrained_layout.w_pad": 0.12,
        "axes.titlesize": "medium",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.offset_threshold": 6,  # Years stay whole; a billion and a bit does not.
        "axes.formatter.limits": (-4, 7),
        "axes.xmargin": 0.07,
        "axes.ymargin": 0.09,
        "xtick.major.pad": 8,  # The two labels at a corner stay apart.
        "legend.frameon": False,
        "legend.borderpad": 0.15,
        "legend.borderaxespad": 0.3,
        "legend.handlelength": 1.4,
        "legend.handletextpad": 0.5,
        "legend.columnspacing": 1.2,
        "lines.linewidth": 3,
    }
