import pytest

from routine_ga.monitoring.regularity import weekly_regularity
from tests.routine_ga.monitoring.homes import date_of, diary_of, overwrite

DAY = ((4, 8, "Sleep"), (8, 22, "TV"), (22, 28, "Sleep"))
ROWS = [(24 * day + start, 24 * day + end, label) for day in range(14) for start, end, label in DAY]


def test_regularity_is_the_share_of_minutes_spent_as_the_day_before():
    weeks = weekly_regularity(diary_of(overwrite(ROWS, 24 * 9 + 10, 24 * 9 + 16, "Out")))
    assert list(weeks["week"]) == [date_of(0), date_of(7)]
    assert list(weeks["days"]) == [6, 7]
    assert list(weeks["regularity"]) == pytest.approx([100, 100 * (1 - 2 * 6 / (7 * 24))])


def test_gaps_and_incomplete_days_are_left_out():
    weeks = weekly_regularity(diary_of(overwrite(overwrite(ROWS, 34, 38), 24 * 9 + 5, 24 * 9 + 27)))
    assert list(weeks["regularity"]) == [100, 100]
    assert list(weeks["days"]) == [6, 5]


def test_one_day_gives_no_week():
    weeks = weekly_regularity(diary_of(ROWS[:3]))
    assert weeks.empty
    assert list(weeks) == ["week", "regularity", "days"]
