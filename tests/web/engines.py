"""Firefox and WebKit as the system packages them. Playwright drives only its own builds."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.wire import PATIENCE

AT_REST = """
const moving = document.querySelector(".board")?.getAnimations({ subtree: true }).length;
return !moving && !document.querySelector(".tap-shield");
"""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is missing: `./run test` installs it where it can")


def environment(home):
    folders = {f"XDG_{kind}_HOME": str(home / kind) for kind in ("CACHE", "CONFIG", "DATA")}
    return {**os.environ, "HOME": str(home), **folders}


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(program("geckodriver"), env=environment(home))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(home):
    driver_path = program("WebKitWebDriver")
    with display() as screen:
        options = webdriver.WebKitGTKOptions()
        env = {**environment(home), "DISPLAY": screen, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with webdriver.WebKitGTK(options, WebKitService(driver_path, env=env)) as driver:
            yield driver


@contextmanager
def display():
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x900x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def until(driver, check):
    redrawn = [StaleElementReferenceException]
    return WebDriverWait(driver, PATIENCE, 0.05, redrawn).until(lambda _: check())


def shown(driver, words, tag="*"):
    """The visible element whose text or label starts with these words, once there is one."""
    path = (
        f'//{tag}[starts-with(normalize-space(), "{words}") or starts-with(@aria-label, "{words}")]'
    )
    return until(
        driver,
        lambda: next((e for e in driver.find_elements(By.XPATH, path) if e.is_displayed()), None),
    )


def press(driver, words, tag="button"):
    """Click once the cards lie still, and not as the second half of a double click."""
    until(driver, lambda: driver.execute_script(AT_REST))
    until(driver, lambda: shown(driver, words, tag).click() or True)
