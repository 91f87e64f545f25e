"""Too much of something: too long, too often, or at an hour when it does not happen."""

import numpy as np

from routine_ga.days.settings import format_clock
from routine_ga.monitoring.reference import Findings, Reference
from routine_ga.monitoring.timetable import ALL_DAY, SLOT, Window, widen
from routine_ga.monitoring.wording import duration, times, usual_duration, usual_times

P = dict(
    lc=15, ls=0.3, lu=1.6, lp=0.5, rs=60, ru=1.2, ns=0.4, nu=1.0, du=2.2, ow=3, orr=0.04, op=2, os=15, ou=2, lpow=1
)
_NIGHT = (Window(23, 7), Window(23, 4), Window(0, 6))
_DAYTIME = (Window(4, 18), Window(8, 14), Window(10, 16), Window(12, 20))


def long_stays(reference: Reference) -> Findings:
    """One episode, or a day's total, many times as long as that activity takes."""
    table = reference.table
    values = np.hstack([table.longest, table.minutes.sum(axis=2)])
    # An occasional activity has no usual length to speak of.
    familiarity = np.minimum(reference.mean_of_others(1.0 * (values > 0)) / P["lp"], 1)
    scores = reference.excess(np.log1p(values / P["lc"]), P["ls"]) * familiarity / P["lu"]

    def describe(day: int, measure: int) -> tuple[str, str]:
        total, code = divmod(measure, len(table.labels))
        name, length = table.labels[code], duration(values[day, measure])
        others = values[reference.others(day), measure]
        usual = usual_duration(others[others > 0])
        if total:
            return name, f"{name} for {length} in all; usually {usual}"
        start = format_clock(table.longest_start[day, code])
        return name, f"{name} for {length} from {start}; the day's longest is usually {usual}"

    return Findings(scores, describe)


def rest_by_day(reference: Reference) -> Findings:
    """The night's activity, going on through the day."""
    table = reference.table
    values = table.minutes[:, reference.rest] @ np.transpose([table.slots(window) for window in _DAYTIME])

    def describe(day: int, measure: int) -> tuple[str, str]:
        name, usual = table.labels[reference.rest], usual_duration(values[reference.others(day), measure])
        return name, f"{name} for {duration(values[day, measure])}{_DAYTIME[measure].suffix}; usually {usual}"

    return Findings(reference.excess(values, P["rs"]) / P["ru"], describe)


def repeats(reference: Reference) -> Findings:
    """Many more episodes than usual, above all at night."""
    table, windows = reference.table, (*_NIGHT, ALL_DAY)
    values = np.hstack([table.starts @ table.slots(window) for window in windows])
    units = np.repeat([P["nu"]] * len(_NIGHT) + [P["du"]], len(table.labels))

    def describe(day: int, measure: int) -> tuple[str, str]:
        window, code = divmod(measure, len(table.labels))
        name, usual = table.labels[code], usual_times(values[reference.others(day), measure])
        return name, f"{name} {times(values[day, measure])}{windows[window].suffix}; usually {usual}"

    return Findings(reference.excess(np.sqrt(values + 1), P["ns"]) / units, describe)


def odd_hours(reference: Reference) -> Findings:
    """An activity at an hour when it hardly ever happens, and when this person's days are much alike."""
    table = reference.table
    nearby = reference.mean_of_others(np.minimum(widen(table.minutes, P["ow"]) * (2 * P["ow"] + 1) / SLOT, 1))
    shares = table.minutes[reference.ordinary].sum(axis=0)
    settled = (shares.max(axis=0) / np.maximum(shares.sum(axis=0), 1)) ** P["op"]
    odd = table.minutes * settled / (1 + (nearby / P["orr"]) ** 2)
    values = odd.sum(axis=2)

    def describe(day: int, code: int) -> tuple[str, str]:
        name = table.labels[code]
        return name, f"{name} for {duration(values[day, code])} at an odd hour"

    return Findings(np.sqrt(np.maximum(values - reference.among_peers(values, 0.5), 0) / 40), describe)
