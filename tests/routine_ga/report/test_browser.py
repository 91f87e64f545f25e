import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.routine_ga.report.conftest import AWKWARD_LABELS, AWKWARD_NAME

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="put chromium on PATH to open the report in a browser")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def address(awkward, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    awkward.save(folder)
    return (folder / "report.html").as_uri()


@pytest.fixture
def page(browser):
    with browser.new_context(offline=True) as context:
        yield context.new_page()


def test_the_report_fetches_nothing_runs_nothing_and_shows_labels_as_text(page, address):
    requests, trouble = [], []
    page.on("request", lambda request: requests.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda message: trouble.append(str(message)))
    page.goto(address)
    assert requests == [address]
    assert trouble == []
    assert page.locator("script, img, [onclick]").count() == 0
    assert set(AWKWARD_LABELS.values()) <= set(page.locator(".legend label").all_inner_texts())
    assert AWKWARD_NAME in page.locator("#residents a").all_inner_texts()


def test_on_a_phone_the_page_and_the_text_of_its_charts_fit(page, address):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(address)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    boxes = page.locator("svg text:visible").evaluate_all("all => all.map(e => e.getBoundingClientRect().toJSON())")
    assert len(boxes) > 100
    assert all(box["left"] >= 0 and box["right"] <= 375 and box["height"] >= 10 for box in boxes)


def test_ticking_an_activity_picks_it_out_but_not_in_print(page, address):
    def strong():
        marks = page.locator(".days").first.locator(".mark")
        return set(
            marks.evaluate_all("all => all.filter(e => getComputedStyle(e).opacity == 1).map(e => e.textContent)")
        )

    page.goto(address)
    everything = strong()
    page.get_by_label("Walking", exact=True).first.check()
    assert strong() == {"Walking"} < everything
    page.emulate_media(media="print")
    assert strong() == everything


def test_print_unfolds_what_the_screen_folds(page, address):
    page.goto(address)
    folded = page.locator("details.earlier .steps").first
    assert not folded.is_visible()
    page.emulate_media(media="print")
    assert folded.is_visible()
