"""How alike each week's days are."""

import datetime

import numpy as np
import pandas as pd

from routine_ga.days.day import UNKNOWN, Diary


def weekly_regularity(diary: Diary) -> pd.DataFrame:
    """week (its Monday), regularity, and the days behind the figure. A week with no such day has no row.

    The Sleep Regularity Index of Phillips et al. (2017), with activities for states: 200 times the share of minutes
    spent as they were 24 hours before, less 100. So 100 is a week of identical days, and 0 one that agrees half the
    time. A day counts if it and the day before are complete, and a minute if it was observed on both.
    """
    today, yesterday = diary.grid[1:], diary.grid[:-1]
    known = (today != UNKNOWN) & (yesterday != UNKNOWN)
    complete = np.array([day.complete for day in diary.days])
    pairs = pd.DataFrame(
        {
            "week": [day.date - datetime.timedelta(days=day.date.weekday()) for day in diary.days[1:]],
            "same": (known & (today == yesterday)).sum(axis=1),
            "known": known.sum(axis=1),
            "days": 1,
        }
    )
    weeks = pairs[complete[1:] & complete[:-1] & known.any(axis=1)].groupby("week", as_index=False).sum()
    return weeks.assign(regularity=200 * weeks["same"] / weeks["known"] - 100)[["week", "regularity", "days"]]
