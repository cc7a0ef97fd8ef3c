"""The real app on a port of its own, and the Chromium that visits it."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]


class Server:
    def __init__(self, *arguments, command=None, cwd=ROOT, env=None):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = arguments
        self._command = command or [sys.executable, "-m", "bnviz", "--no-browser", "--port"]
        self._options = {"cwd": cwd, "env": os.environ | (env or {})}

    def __enter__(self):
        self._log = tempfile.TemporaryFile("a+")
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        log = self.log()
        self._log.close()
        assert "Traceback" not in log, log

    def start(self):
        command = [*self._command, str(self.port), *map(str, self.arguments)]
        self._process = subprocess.Popen(
            command, stdout=self._log, stderr=subprocess.STDOUT, **self._options
        )
        deadline = time.monotonic() + 60
        while self._process.poll() is None and time.monotonic() < deadline:
            if self._is_listening():
                return
            time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.log()}")

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    @property
    def pid(self):
        return self._process.pid

    def kill(self):
        self._process.kill()
        self._process.wait()

    def log(self):
        self._log.seek(0)
        return self._log.read()


class ServerOnAnyPort(Server):
    """It chooses its own port, and prints it."""

    def _is_listening(self):
        if printed := re.search(r"URL: (http://127\.0\.0\.1:\d+)\s", self.log()):
            self.url = printed[1]
        return bool(printed)


def launch_chromium(playwright):
    """The Chromium in $CHROMIUM or on the PATH, or else the one that Playwright installed."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell")
    path = path or shutil.which("chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return playwright.chromium.launch(executable_path=path, args=quiet)


def new_profile(browser, **options):
    context = browser.new_context(viewport={"width": 1366, "height": 768}, **options)
    context.set_default_timeout(30_000)
    return context
