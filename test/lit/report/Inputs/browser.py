"""Starts a headless browser that is kept off the network, and opens a WebDriver BiDi session.

Firefox speaks that protocol itself, so it needs no geckodriver, which Debian lacks.
"""

import contextlib
import http.client
import itertools
import json
import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import time

import psutil
import websocket

PATIENCE = 120  # Seconds, for a busy machine.

CHROMIUM_FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe",
]

FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    # These save processor time.
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "general.smoothScroll": False,
}


class NoAnswer(Exception):
    pass


class Session:
    def __init__(self, url):
        self.socket = websocket.create_connection(
            url, timeout=PATIENCE / 8, suppress_origin=True, skip_utf8_validation=True,
            http_no_proxy=["127.0.0.1"])
        self.numbers = itertools.count(1)
        self.events = []

    def send(self, method, **parameters):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        try:
            while (message := json.loads(self.socket.recv())).get("id") != number:
                self.events.append(message)
        except websocket.WebSocketTimeoutException:
            raise NoAnswer(method) from None
        assert message["type"] == "success", (method, message)
        return message["result"]


@contextlib.contextmanager
def _server(command, announcement, folder, **environment):
    """Gives the port that the command announces, and ends all its processes afterwards."""
    log = pathlib.Path(folder, "log")
    with log.open("w") as out:
        process = subprocess.Popen(
            command, stdout=out, stderr=out,
            env={**os.environ, "HOME": folder, "TMPDIR": folder, **environment})
    try:
        deadline = time.monotonic() + PATIENCE
        while not (match := re.search(announcement, log.read_text(errors="replace"))):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield int(match[1])
    finally:
        if process.poll() is None:
            for child in psutil.Process(process.pid).children(recursive=True):
                with contextlib.suppress(psutil.NoSuchProcess):
                    child.kill()
        process.kill()
        process.wait()


@contextlib.contextmanager
def chromium():
    # Chromium refuses to start as root with its sandbox.
    options = {"binary": shutil.which("chromium"),
               "args": CHROMIUM_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)}
    wanted = {"alwaysMatch": {"webSocketUrl": True, "goog:chromeOptions": options}}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, \
            _server(["chromedriver", "--port=0"], r"successfully on port (\d+)\.", folder) as port:
        driver = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        driver.request("POST", "/session", json.dumps({"capabilities": wanted}))
        answer = json.load(driver.getresponse())["value"]
        assert "sessionId" in answer, answer
        yield Session(f"ws://127.0.0.1:{port}/session/{answer['sessionId']}")


@contextlib.contextmanager
def firefox():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        pathlib.Path(folder, "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n'
            for name, value in FIREFOX_PREFERENCES.items()))
        command = [shutil.which("firefox-esr") or "firefox", "--headless", "--no-remote",
                   "--profile", folder, "--remote-debugging-port", "0", "about:blank"]
        with _server(command, r"BiDi listening on ws://\S+:(\d+)\n", folder,
                     MOZ_DISABLE_NONLOCAL_CONNECTIONS="1", MOZ_CRASHREPORTER_DISABLE="1") as port:
            session = Session(f"ws://127.0.0.1:{port}/session")
            session.send("session.new", capabilities={})
            yield session
