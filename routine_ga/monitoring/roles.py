"""What part an activity plays, going by when and for how long it happens and never by its name."""

import numpy as np

from routine_ga.monitoring.timetable import SLOTS, SMALL_HOURS, Floats, Timetable, total_nearby


def resting_activity(table: Timetable) -> int:
    """The activity that fills most of the small hours."""
    return int((table.minutes @ table.slots(SMALL_HOURS)).sum(axis=0).argmax())


def brevity(table: Timetable) -> Floats:
    """By activity: 1 for what usually takes under 40 minutes, falling to 0 at 80."""
    return np.interp(np.median(table.longest, axis=0), (40, 80), (1, 0))


def episode_length(table: Timetable) -> Floats:
    """By activity: the minutes of an episode on the median day that has one."""
    lengths = table.minutes.sum(axis=2) / np.maximum(table.starts.sum(axis=2), 1)
    return np.array([np.median(own[own > 0]) if own.any() else 0.0 for own in lengths.T])


def meal_likeness(table: Timetable) -> Floats:
    """By activity, up to 2: high for what lasts ten minutes to an hour, keeps to its hour and is not done at night."""
    starts = table.starts.sum(axis=0)
    hours = starts / np.maximum(starts.sum(axis=1, keepdims=True), 1)
    length = table.longest.sum(axis=0) / np.maximum((table.longest > 0).sum(axis=0), 1)
    brief = np.interp(length, (4, 10, 55, 100), (0.4, 1, 1, 0.3))
    by_day = np.maximum(1 / (1 + (hours @ table.slots(SMALL_HOURS) / 0.06) ** 2), 0.1)
    punctual = np.abs(hours @ np.exp(2j * np.pi * np.arange(SLOTS) / SLOTS)) ** 2
    return np.asarray(brief * by_day * (1 + punctual))


def companionship(table: Timetable) -> Floats:
    """By pair of activities: how far beyond chance they start close together, as cooking and eating do."""
    starts = table.starts.clip(0, 1)
    near = total_nearby(starts, 1).clip(0, 1)
    expected = starts.sum(axis=0) @ near.mean(axis=0).T
    excess = (np.tensordot(starts, near, axes=((0, 2), (0, 2))) - expected) / np.sqrt(expected + 1)
    return np.asarray((excess + excess.T).clip(0) * (1 - np.eye(len(excess))))
