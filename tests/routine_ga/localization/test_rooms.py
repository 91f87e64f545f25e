import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

from operators.errors import UserError
from routine_ga.localization.map_check import check_radio_map
from routine_ga.localization.map_file import read_radio_map
from routine_ga.localization.pipeline import locate
from routine_ga.localization.settings import LocateSettings
from routine_ga.localization.smoothing import DOUBT, STAY_SECONDS, smooth
from tests.routine_ga.localization.conftest import LEVELS, rooms_of, walk

TOUR = [("Bed", 4), ("Hall", 2), ("Kitchen", 4)]
TRUTH = ["Bed"] * 4 + ["Hall"] * 2 + ["Kitchen"] * 4


@pytest.mark.parametrize("method", ["smoothed", "paper"])
@pytest.mark.parametrize("every", [1, 30, 60])
def test_dense_and_sparse_scans_find_the_rooms(survey, method, every):
    assert rooms_of(locate(walk(TOUR, every=every), survey, settings=LocateSettings(method))) == TRUTH


@pytest.mark.parametrize("method", ["smoothed", "paper"])
def test_any_classifier_can_take_the_place_of_ours(survey, method):
    classifier = SVC()
    assert rooms_of(locate(walk(TOUR), survey, settings=LocateSettings(method, classifier))) == TRUTH
    assert not hasattr(classifier, "classes_")


def test_a_wrong_method_or_classifier_is_named():
    with pytest.raises(UserError, match="smoothed, paper"):
        LocateSettings("knn")
    with pytest.raises(UserError, match="SVC"):
        LocateSettings(classifier=SVC)


@pytest.mark.parametrize(
    "levels",
    [{}, {"b1": -97, "b2": -97, "b3": -97}, {"b1": -40, "b2": -40, "b3": -40, "b4": -40}, {"other": -60}],
    ids=["no reading", "far away", "loud everywhere", "unmapped beacon"],
)
def test_minutes_unlike_every_room_are_unknown(survey, levels):
    located = locate(walk([("Bed", 2), (levels, 5), ("Bed", 2)]), survey)
    assert rooms_of(located) == ["Bed"] * 2 + [""] * 5 + ["Bed"] * 2
    assert located.rooms["confidence"].tolist()[2:7] == [0] * 5
    assert len(located.activities) == 2


def test_a_beacon_that_dies_is_reported_and_left_out(survey):
    readings = walk([("Hall", 5), *TOUR])
    readings = readings[(readings["beacon"] != "b2") | (readings["time"] < "2025-01-06 10:03")]
    located = locate(readings, survey)
    assert rooms_of(located) == ["Hall"] * 5 + TRUTH
    assert located.dead_beacons[["beacon", "last_heard"]].values.tolist() == [["b2", pd.Timestamp("2025-01-06 10:02")]]
    assert any("b2 seems dead" in note for note in located.notes)


def test_a_beacon_that_nobody_went_near_is_not_dead(survey):
    assert locate(walk([("Bed", 60), ("Kitchen", 60)], every=5), survey).dead_beacons.empty
    assert locate(walk([("Shed", 60)], every=5), survey).dead_beacons.empty


def test_a_beacon_that_somebody_else_hears_is_not_dead(survey):
    deaf = walk(TOUR).query("beacon != 'b2'")
    assert locate([deaf, walk(TOUR, person="Ben")], survey).dead_beacons.empty


def test_smoothing_in_blocks_matches_the_plain_recursion():
    random = np.random.default_rng(0)
    probabilities = random.dirichlet([0.3] * 3, 250)
    seconds = random.choice([5, 5, 30, 4000], 250).cumsum()
    evidence = probabilities + DOUBT
    moves = [stay * np.eye(3) + (1 - stay) / 3 for stay in np.exp(-np.diff(seconds) / STAY_SECONDS)]
    forward, backward = [evidence[0]], [np.ones(3)]
    for step, move in enumerate(moves):
        forward.append(forward[-1] @ move * evidence[step + 1])
        backward.append(moves[-1 - step] @ (backward[-1] * evidence[-1 - step]))
    joint = np.array(forward) * backward[::-1]
    assert smooth(probabilities, seconds) == pytest.approx(joint / joint.sum(axis=1, keepdims=True), abs=1e-3)


def test_the_check_of_the_map_is_not_fooled_by_neighbouring_samples(survey):
    assert check_radio_map(read_radio_map(survey)).accuracy == 1
    # Each spot of one room sounds like a spot of the other, a minute apart. A random split would always find a twin.
    spots = [{"b1": level, "b2": -140 - level} for level in (-50, -58, -66, -74, -82, -90)]
    rooms = [walk([(spot, 1) for spot in spots[side::2]]).assign(room=name) for side, name in enumerate("AB")]
    check = check_radio_map(read_radio_map(pd.concat(rooms)), LocateSettings("paper"))
    assert check.confusion.sum(axis=1).tolist() == [36, 36]
    assert check.accuracy < 0.5


def test_a_map_of_one_fingerprint_a_room_works():
    radio_map = pd.DataFrame(LEVELS).T.rename_axis("room")
    assert rooms_of(locate(walk(TOUR), radio_map)) == TRUTH
    assert np.isnan(check_radio_map(read_radio_map(radio_map)).accuracy)
