"""All that the course imports is declared, and pinned for every system."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from operator import attrgetter

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from regression_course import originals

from .course import NUMBERS, read

ROOT = originals.FOLDER.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
NAME = attrgetter("name")
NEEDED = sorted(map(Requirement, PROJECT["dependencies"]), key=NAME)
OURS = ["helpers", "lessonkit", "regression_course"]
# sys_platform, platform_machine, and uv's name for the pair.
SYSTEMS = [
    ("win32", "AMD64", "x86_64-pc-windows-msvc"),
    ("darwin", "arm64", "aarch64-apple-darwin"),
    ("darwin", "x86_64", "x86_64-apple-darwin"),
    ("linux", "x86_64", "x86_64-manylinux_2_28"),
    ("linux", "aarch64", "aarch64-manylinux_2_28"),
]


def sources(*folders):
    return [path.read_bytes() for folder in folders for path in (ROOT / folder).rglob("*.py")]


def undeclared(sources, requirements):
    modules = set()
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Import):
            modules |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            modules.add(node.module.partition(".")[0])
    providers = packages_distributions()
    declared = {canonicalize_name(requirement.name) for requirement in requirements}
    return {
        module
        for module in modules - {*sys.stdlib_module_names, *OURS}
        if declared.isdisjoint(map(canonicalize_name, providers.get(module, [module])))
    }


def test_the_course_declares_all_that_it_imports():
    cells = [cell.source for number in NUMBERS for cell in read(number).code]
    assert undeclared([*sources(*OURS), *cells], NEEDED) == set()


def test_the_tests_declare_all_that_they_import():
    extras = [line for lines in PROJECT["optional-dependencies"].values() for line in lines]
    assert undeclared(sources("tests"), [*NEEDED, *map(Requirement, extras)]) <= {"start", "tests"}


def test_each_dependency_has_one_pin_within_its_bounds():
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith(("#", "-"))]
    for platform, machine, _ in SYSTEMS:
        system = {"sys_platform": platform, "platform_machine": machine}
        chosen = sorted((p for p in pins if not p.marker or p.marker.evaluate(system)), key=NAME)
        assert [pin.name for pin in chosen] == [needed.name for needed in NEEDED]
        for pin, needed in zip(chosen, NEEDED):
            assert str(pin.specifier).removeprefix("==") in needed.specifier
