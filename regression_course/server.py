"""Start JupyterLab, set up for the course."""

import socket
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from jupyter_core.paths import jupyter_runtime_dir
from jupyter_server.serverapp import list_running_servers
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp

from . import originals

# Among them: no busy icon or dial, which JupyterLab would fetch and redraw twice in every frame.
SETTINGS = Path(__file__).parent / "settings"


class QuickConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once. Left to batch them, the socket holds sliders to 20 frames/s."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def launch(folder: Path, options: list[str]) -> None:
    """Open the first lesson in `folder`. The user's `options` win over the course's."""
    page = f"lab/tree/{originals.lessons()[0].name}"
    given = {option.partition("=")[0] for option in options}
    if given <= {"--no-browser"} and (running := _serving(folder)):
        address = f"{running['url']}{page}?token={running['token']}"
        print(f"The course is already open in this folder:\n    {address}")
        if not given:
            webbrowser.open(Path(running["open_file"]).as_uri())
        return
    settings = {
        "--ip": "127.0.0.1",
        "--log-level": "WARN",
        "--ServerApp.root_dir": folder,
        "--ServerApp.allow_root": True,  # In a container there is often no other user.
        "--ServerApp.kernel_websocket_connection_class": f"{__name__}.QuickConnection",
        "--MappingKernelManager.transport_encryption": "auto",
        "--ContentsManager.pre_save_hook": "regression_course.saving.before_save",
        "--LabApp.default_url": f"/{page}",
        "--LabApp.app_settings_dir": SETTINGS,
        "--LabApp.custom_css": True,
        "--ServerApp.tornado_settings": f"static_custom_path={SETTINGS}",
    }
    print(f"Your lessons are in {folder}")
    print("Leave this window open while you work. Press Ctrl+C twice to stop.", flush=True)
    ours = [f"{name}={value}" for name, value in settings.items() if name not in given]
    LabApp.launch_instance([*ours, *options])


def _serving(folder: Path) -> dict[str, Any] | None:
    """A live server on this folder. Two of them could save over each other's work."""
    for server in list_running_servers():
        if Path(server["root_dir"]) == folder:
            address = urlsplit(server["url"])
            try:
                socket.create_connection((address.hostname, address.port or 80), timeout=1).close()
            except OSError:
                continue
            # The browser gets the token from this private file, not from a command line.
            open_file = Path(jupyter_runtime_dir(), f"jpserver-{server['pid']}-open.html")
            return server | {"open_file": open_file}
    return None
