import pytest

from tests.controller.signs.scripted_relay import ScriptedRelay, page_server
from tests.rigs.browser import chromium, watched_page


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def site():
    with page_server() as url:
        yield url


@pytest.fixture
def page(browser):
    """With no animation, so that whatever is measured is at rest."""
    with watched_page(browser, reduced_motion="reduce") as opened:
        yield opened


@pytest.fixture
def sign(page, site):
    return ScriptedRelay(page, f"{site}/sign/t1")


@pytest.fixture
def room(page, site):
    return ScriptedRelay(page, f"{site}/")
