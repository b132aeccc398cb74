"""Start JupyterLab, set up for the course."""

import os
import webbrowser
from pathlib import Path

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp

from . import originals, running

SETTINGS = Path(__file__).parent / "settings"
# Hubs set up for version 1.0 name this class, and would not start without it.
QuickConnection = ZMQChannelsWebsocketConnection


def launch(folder: Path, options: list[str], lesson: Path | None = None) -> None:
    """Open a lesson in `folder`, by default the first, on the folder's one server."""
    page = f"lab/tree/{(lesson or originals.lessons()[0]).name}"
    with running.claim(folder) as server:
        if not server:
            return _serve(folder, options, page)
    print(
        f"The course is already open in this folder:\n    {server.url}{page}?token={server.token}"
    )
    if set(options) - {"--no-browser"}:
        print("To start it with other options, stop it first, with Ctrl+C in its own window.")
    if "--no-browser" not in options:
        webbrowser.open(server.open_file.as_uri())


def _serve(folder: Path, options: list[str], page: str) -> None:
    """The user's `options` win over the course's."""
    given = {option.partition("=")[0] for option in options}
    settings = {
        "--ip": "127.0.0.1",
        "--log-level": "WARN",
        "--ServerApp.root_dir": folder,
        "--ServerApp.allow_root": True,  # In a container there is often no other user.
        "--MappingKernelManager.transport_encryption": "auto",
        "--ContentsManager.pre_save_hook": "regression_course.saving.before_save",
        "--LabApp.default_url": f"/{page}",
        "--LabApp.app_settings_dir": SETTINGS,
        # An install copies these for plain JupyterLab, but a clone's own may be newer.
        "--LabApp.extra_labextensions_path": SETTINGS / "labextensions",
        "--LabApp.custom_css": True,
        "--ServerApp.tornado_settings": f"static_custom_path={SETTINGS}",
    }
    os.environ["PYTHONSTARTUP"] = str(SETTINGS / "kernel_start.py")  # Kernels inherit it.
    print(f"Your lessons are in {folder}")
    print("Leave this window open while you work. Press Ctrl+C twice to stop.", flush=True)
    ours = [f"{name}={value}" for name, value in settings.items() if name not in given]
    LabApp.launch_instance([*ours, *options])
