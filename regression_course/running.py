"""The JupyterLab that is already serving a folder. Two would save over each other's work."""

import contextlib
import json
import socket
import time
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock, Timeout
from jupyter_core.paths import jupyter_runtime_dir
lazy from jupyter_server.serverapp import list_running_servers  # It is slow to import.

PATIENCE = 90  # seconds, for another start's server to come up


@dataclass
class Server:
    url: str
    token: str
    pid: int

    @property
    def open_file(self) -> Path:
        """A private page that gives the browser the token, which a command line would expose."""
        return Path(jupyter_runtime_dir(), f"jpserver-{self.pid}-open.html")

    def hand_over(self, notebook: Path, kept: Path | None) -> bool:
        """Part a notebook from its kernel, so that it next opens with a fresh one.

        The kernel goes to the `kept` copy. An open tab follows its kernel, unsaved work and all.
        Returns False if the server would not do it, as one that asks for a password will not.
        """
        try:
            for session in self._call("GET", "api/sessions"):
                address = f"api/sessions/{session['id']}"
                if session["path"] == notebook.name and kept:
                    self._call("PATCH", address, {"path": kept.name, "name": kept.name})
                elif session["path"] == notebook.name:
                    self._call("DELETE", address)
        except OSError:
            return False
        return True

    def _call(self, method: str, address: str, body: dict[str, str] | None = None) -> Any:
        data = json.dumps(body).encode() if body else None
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(self.url + address, data, headers, method=method)
        # With no proxy, the token stays on this machine.
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=30) as response:
            return json.loads(response.read() or "null")


def server_on(folder: Path) -> Server | None:
    if not any(Path(jupyter_runtime_dir()).glob("jpserver-*.json")):
        return None
    for server in list_running_servers():
        if Path(server["root_dir"]) == folder:
            address = urlsplit(server["url"])
            try:
                socket.create_connection((address.hostname, address.port or 80), timeout=1).close()
            except OSError:
                continue
            return Server(server["url"], server["token"], server["pid"])
    return None


@contextlib.contextmanager
def claim(folder: Path) -> Iterator[Server | None]:
    """Gives the folder's server. If it has none, holds other starts back until the block ends."""
    lock = FileLock(folder / ".server.lock")  # The system frees it, however the process ends.
    deadline = time.monotonic() + PATIENCE
    while not (server := server_on(folder)) and not lock.is_locked:
        with contextlib.suppress(Timeout):
            lock.acquire(timeout=0.2)
        if time.monotonic() > deadline:
            raise ValueError(
                f"Another start is using {folder}, but its JupyterLab cannot be found. "
                "Stop it with Ctrl+C in its own window, or name another folder."
            )
    try:
        yield server
    finally:
        lock.release()
