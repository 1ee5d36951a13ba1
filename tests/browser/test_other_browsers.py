"""A whole game in WebKit and in Firefox, which Playwright cannot drive as Debian builds them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from games.play.models import Game
from tests.support.table import SHORT_DEAL, is_stock_move, places_of, short_gestures


def find(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip(f"{names[0]} is not installed")
    return str(program)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver"))) as driver:
        yield driver


@contextmanager
def virtual_screen():
    """Yields the name of a display. WebKitGTK has no headless mode."""
    command = [find("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    program = find("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = find(
        "MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    )
    options.add_argument("--automation")
    with virtual_screen() as display, TemporaryDirectory() as config:
        # Reduced motion: drawing each frame in software would be most of the test's cost.
        settings = Path(config, "gtk-3.0", "settings.ini")
        settings.parent.mkdir()
        settings.write_text("[Settings]\ngtk-enable-animations=0\n")
        environment = {**os.environ, "DISPLAY": display, "XDG_CONFIG_HOME": config}
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


def wait_for(driver, selector):
    waiting = WebDriverWait(driver, timeout=30, poll_frequency=0.03)
    return waiting.until(lambda _: driver.find_elements(By.CSS_SELECTOR, selector))


def play_move(driver, move):
    """Drags a card to its place, or clicks the stock."""
    hand = ActionChains(driver, duration=0)
    if is_stock_move(move):
        hand.click(wait_for(driver, ".stock > :last-child")[0])
    else:
        source, target = places_of(move)
        card = wait_for(driver, f'[data-pile="{source}"] > [data-card]')[-move.count]
        place = wait_for(driver, f'[data-pile="{target}"] > :last-child')[0]
        hand.click_and_hold(card).move_by_offset(12, 12).move_to_element(place).release()
    hand.perform()


@pytest.mark.parametrize("launch", [webkit, firefox])
def test_a_visitor_wins_a_whole_game(launch, live_server, transactional_db):
    with launch() as driver:
        driver.command_executor.client_config.timeout = 60  # WebKit's would wait for ever.
        driver.set_window_size(700, 640)
        driver.get(f"{live_server.url}/play/australian/{SHORT_DEAL}/")
        for version, (_, move) in enumerate(short_gestures()):
            wait_for(driver, f'body:has([data-version="{version}"]):not(:has(.is-flying))')
            play_move(driver, move)
        assert wait_for(driver, "#outcome-title")[0].text == "You won!"
    assert Game.objects.get().status == "won"
