"""What an editable install holds in place of a copy of the lessons."""

import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

POINTER = """\
import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location(__name__, {real!a})
sys.modules[__name__] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
"""


class PointToTheCheckout(BuildHookInterface):
    """A bare regression_course folder among the installed packages would hide the checkout's.

    Copied lessons make such a folder, and pip leaves it behind. So make it lead to the checkout.
    """

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            pointer = Path(self.scratch.name, "__init__.py")
            real = str(Path(self.root, "regression_course", "__init__.py"))
            pointer.write_text(POINTER.format(real=real), encoding="ascii")
            build_data["force_include_editable"] = {str(pointer): "regression_course/__init__.py"}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
