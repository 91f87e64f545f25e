"""A log in the short forms that the tests compare."""

import re


def brief(log):
    return [f"{row.start:%Y-%m-%d %H:%M} {row.minutes:g} {row.activity}" for row in log.episodes.itertuples()]


def people(log):
    return list(log.episodes["person"].unique())


def skipped(log):
    return {int(line): reason for line, reason in re.findall(r"line (\d+) skipped: (.*)", "\n".join(log.notes))}
