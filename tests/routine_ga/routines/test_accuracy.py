import pytest

from routine_ga.routines.accuracy import accuracy, accuracy_baselines


def test_accuracy():
    # Against abd the common subsequence is abd: 2 x 3 / 7. Against ca it is one gene: 2 x 1 / 6.
    assert accuracy(b"abcd", [b"abd", b"ca"]) == pytest.approx((6 / 7 + 1 / 3) / 2)


def test_baselines():
    # The medoid is ab, which scores 1/2 on ac; cd scores 1/2 and ef 0.
    baselines = accuracy_baselines([b"ef", b"ab", b"ab", b"cd"], [b"ac"])
    assert (baselines.random_day, baselines.medoid) == (3 / 8, 1 / 2)
