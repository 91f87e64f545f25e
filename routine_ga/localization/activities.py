"""From a room a minute to an activity log."""

import numpy as np
import pandas as pd

from routine_ga.days.settings import MINUTES_A_DAY
from routine_ga.localization.site import Site


def activity_log(rooms: pd.DataFrame, site: Site) -> pd.DataFrame:
    """person, start, end and activity, for each unbroken run of minutes with one activity.

    Times are ISO text. They carry their offset if a person's clock changes, so that durations stay elapsed time.
    """
    known = rooms[rooms["room"].notna()]
    clock = known["time"].to_numpy().astype("datetime64[m]").astype(np.int64)
    activities, names = np.zeros(len(known), dtype=int), dict[str, int]()
    for key, own in known.groupby(["person", "room"], observed=True).indices.items():
        codes = [names.setdefault(name, len(names)) for name in site.timetable(*key)]  # type: ignore[misc]
        activities[own] = np.array(codes)[clock[own] % MINUTES_A_DAY]
    goes_on = (np.diff(clock - known["offset"]) == 1) & (np.diff(activities) == 0)
    goes_on &= np.diff(known["person"].cat.codes) == 0
    opens, closes = np.ones((2, len(known)), dtype=bool)
    opens[1:] = closes[:-1] = ~goes_on
    with_offset = bool((rooms.groupby("person", observed=True)["offset"].nunique() > 1).any())
    return pd.DataFrame(
        {
            "person": known["person"][opens].astype(str).to_numpy(),
            "start": _iso(known[opens], 0, with_offset),
            "end": _iso(known[closes], 1, with_offset),
            "activity": np.array(list(names), dtype=object)[activities[opens]],
        }
    )


def _iso(minutes: pd.DataFrame, later: int, with_offset: bool) -> list[str]:
    times: list[str] = (minutes["time"].to_numpy().astype("datetime64[s]") + later * 60).astype(str).tolist()
    if not with_offset:
        return times
    return [
        f"{time}{'-' if offset < 0 else '+'}{abs(offset) // 60:02}:{abs(offset) % 60:02}"
        for time, offset in zip(times, minutes["offset"], strict=True)
    ]
