"""Habits that are missing from a day."""

import numpy as np

from routine_ga.monitoring.reference import Findings, Reference
from routine_ga.monitoring.timetable import ALL_DAY, Window, widen
from routine_ga.monitoring.wording import listing

P = dict(p=0.3, cap=1, g=1, u=4, wu=5, prior=0.5, brief=90, lw=0.5)
_WINDOWS = (ALL_DAY, Window(11, 23))


def absences(reference: Reference) -> Findings:
    table = reference.table
    scores, missing = [], []
    n = reference.ordinary.sum()
    length = np.array([np.median(c[c > 0]) if c.any() else 0 for c in table.longest.T])
    for window in _WINDOWS:
        slots = table.slots(window)
        counts = np.maximum(table.starts @ slots, table.minutes @ slots > 0)
        present = counts > 0
        hours = widen(table.starts.sum(axis=0), 1) * slots
        seen = 1 - table.hidden @ hours.T / np.maximum(hours.sum(axis=1), 1e-9)
        habit = reference.mean_of_others(1.0 * present) >= P["p"]
        absent = ~present & habit & (reference.among_peers(1.0 * ~present, 0.75) == 0)
        amounts = np.minimum(counts, P["cap"])
        weights = absent * (seen > 0.5)
        ordinary = amounts[reference.ordinary]
        mean = ordinary.mean(axis=0)
        second = ordinary.T @ ordinary
        m = n - reference.ordinary + P["prior"]
        expected = weights @ mean * n / m
        variance = ((weights @ second) * weights).sum(axis=1) / m - expected**2
        ratio = np.maximum(variance / np.maximum(expected, 1e-9), 1e-3) + 1e-7
        surprise = expected * np.log(ratio) / (ratio - 1)
        each = -np.log(1 - absent * present[reference.ordinary].sum(axis=0) / m[:, None])
        share = (each * seen * np.where(length > P["brief"], P["lw"], 1)).sum(axis=1) / np.maximum(
            each.sum(axis=1), 1e-9
        )
        if P.get("sum"):
            surprise = each.sum(axis=1) ** P["sum"] * surprise ** (1 - P["sum"])
        rest = np.sqrt(counts)
        busy = np.minimum((rest * ~absent).sum(axis=1) / np.maximum(~absent @ rest.mean(axis=0), 1e-9), 1)
        scores.append(surprise * share * busy ** P["g"] / (P["u"] if window == ALL_DAY else P["wu"]))
        missing.append(weights)

    def describe(day: int, measure: int) -> tuple[str, str]:
        names = [table.labels[code] for code in np.flatnonzero(missing[measure][day])] or [""]
        return "", f"No {listing(names, 'or')}{_WINDOWS[measure].suffix}"

    return Findings(np.transpose(scores), describe)
