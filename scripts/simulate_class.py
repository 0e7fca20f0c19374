"""Write the simulated class and the blank sheet. Nobody in the class is a real person.

The means, spreads, correlations, counts and share of blank times are those of one university class.
"""

from pathlib import Path

import numpy as np
import pandas as pd

import bayeslab as bl

DATA = Path(__file__).parents[1] / "bayeslab" / "data"
MEASURES = ["身高(cm)", "体重(kg)", "50米成绩"]
# sex code: count, means, standard deviations, r(height, weight), r(height, 50 m), r(weight, 50 m)
GROUPS = {
    1: (569, [173.8, 66.1, 7.42], [5.4, 9.3, 0.54], 0.52, 0.05, 0.13),
    0: (167, [162.9, 50.9, 8.47], [4.6, 5.2, 1.02], 0.32, -0.09, -0.05),
}
BLANK_TIMES = 0.72


def simulated_class() -> str:
    rng = np.random.default_rng(2)
    groups = []
    for code, (n, mean, std, hw, ht, wt) in GROUPS.items():
        cov = np.array([[1, hw, ht], [hw, 1, wt], [ht, wt, 1]]) * np.outer(std, std)
        height, weight, time = bl.Gaussian(mean, cov=cov).sample(n, rng).T
        time[rng.random(n) < BLANK_TIMES] = np.nan
        values = [height.round().astype(int), (2 * weight).round() / 2, time.round(1)]
        groups.append(pd.DataFrame({"性别 男1女0": code} | dict(zip(MEASURES, values, strict=True))))
    sheet = pd.concat(groups)
    sheet = sheet.iloc[rng.permutation(len(sheet))]
    sheet.insert(0, "编号", range(1, len(sheet) + 1))
    return "# Simulated data (模拟数据): no real people\n" + sheet.to_csv(index=False, lineterminator="\n")


if __name__ == "__main__":
    blank = "性别 Sex (男/女),身高 Height (cm),体重 Weight (kg),50米 50 m (s)\n"
    for name, text in {"simulated_class.csv": simulated_class(), "blank_sheet.csv": blank}.items():
        (DATA / name).write_text(text, encoding="utf-8-sig", newline="\n")  # Excel needs the byte-order mark
