"""Opens a report in headless Chromium, which is kept off the network."""

import contextlib
import os
import pathlib
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.utils import is_connectable

FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1400,1000", "--remote-debugging-pipe",
]


class Driver(Service):
    """Goes by address, as a minimal system has no name for itself."""

    @property
    def service_url(self):
        return f"http://127.0.0.1:{self.port}"

    def is_connectable(self):
        return is_connectable(self.port, "127.0.0.1")


class Browser(webdriver.Chrome):
    def open(self, path):
        self.get(pathlib.Path(path).resolve().as_uri())
        self.settle()

    def settle(self):
        """Waits until what is due has been drawn, and fails if a script has."""
        for _ in range(3):
            self.execute_async_script("requestAnimationFrame(arguments[0])")
        complaints = self.get_log("browser")
        assert not complaints, complaints

    def all(self, selector):
        return self.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.find_element(By.CSS_SELECTOR, selector)

    def keys(self, selector):
        """What the elements that match stand for."""
        return {each.get_attribute("data-key") for each in self.all(selector)}


@contextlib.contextmanager
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    # Chromium refuses to start as root with its sandbox.
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with Browser(service=Driver(shutil.which("chromedriver")), options=options) as browser:
        yield browser
