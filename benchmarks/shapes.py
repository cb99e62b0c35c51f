"""`lib.fit` on shapes that its goals leave out. The method is `fit.py`'s."""

import warnings
from functools import partial

import lib
from benchmarks.fit import best_time_on_any_threads, ms, peer_times
from benchmarks.fit_cases import FAMILIES, make_case, peers_for
from benchmarks.report import table

SHAPES = [(40, 1), (300, 12), (3_000, 60), (5_000, 200), (200_000, 1), (50_000, 17)]


def main() -> None:
    rows = []
    with warnings.catch_warnings(action="ignore"):
        for n, d in SHAPES:
            row = [f"{n:,} × {d}"]
            for family in FAMILIES:
                case = make_case(family, n, d)
                ours = best_time_on_any_threads(partial(lib.fit, case.X, case.y, family))
                theirs = min(peer_times(case, list(peers_for(family))).values())
                row.append(f"{theirs / ours:.1f}× ({ms(ours)})")
            rows.append(row)
    table("Other shapes, against the fastest peer", ["Size", *FAMILIES], rows)
