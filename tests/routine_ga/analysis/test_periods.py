from routine_ga.analysis.periods import make_periods
from tests.routine_ga.monitoring.homes import date_of, diary_of


def test_a_short_stretch_does_not_join_the_current_period():
    diary = diary_of([(24 * day + 8, 24 * day + 9, "Breakfast") for day in range(40)])
    periods = make_periods(diary, [date_of(20), date_of(23)])
    assert [(period.first, len(period.days)) for period in periods] == [(date_of(23), 17), (date_of(0), 23)]
