from random import Random

import pytest

PLAN = (
    (7, "Toilet"),
    (7.2, "Breakfast"),
    (7.7, "TV"),
    (10, "Out"),
    (11, "Reading"),
    (12.5, "Lunch"),
    (13.2, "TV"),
    (16, "Toilet"),
    (16.2, "Reading"),
    (18.5, "Dinner"),
    (19.2, "TV"),
    (22.3, "Toilet"),
    (22.5, "Sleep"),
)


@pytest.fixture
def steady():
    """The rows of a person who does the same every day, give or take a quarter of an hour."""

    def rows(days=60):
        random, steps = Random(0), [(4, "Sleep")]
        for day in range(days):
            shift = random.uniform(-0.25, 0.25)
            steps += [(24 * day + hour + shift + random.uniform(-0.05, 0.05), label) for hour, label in PLAN]
        ends = [*(start for start, _ in steps[1:]), 24 * days + 4]
        return [(start, end, label) for (start, label), end in zip(steps, ends, strict=True)]

    return rows
