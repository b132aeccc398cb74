"""Open the course, installing what it needs into .venv the first time.

python3 start.py [FOLDER] [OPTIONS]   study in my-lessons/ (--help lists the options)
python3 start.py test [OPTIONS]       lint, check types and run pytest
python3 start.py edit                 for authors: open notebooks/ itself
python3 start.py refresh [LESSONS]    for authors: run lessons and store their outputs
python3 start.py benchmark [PARTS]    time the course beside its peers
"""

# Old Pythons must get as far as the version check, so this file keeps to old syntax.
import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OURS = "made-by-start"  # a file in each environment that this script may empty
NEEDED = (3, 15)
EXTRAS = {"test": "test", "refresh": "test", "benchmark": "test,benchmark"}
# What pip says, and what to do about it. With no network it also finds no package, so order counts.
FAILURES = {
    "No space left|not enough space": "The disk is full. Free about 1 GB, then start again.",
    "Long Path": "The folder's path is too long for Windows. Move the course to, say, C:\\course.",
    "ConnectionError|ProxyError|SSLError|timed out|Retrying": "Check the network and start again.",
    "No matching distribution|ResolutionImpossible": (
        "A package is not offered ready-made for this Python on this machine. "
        "Use a 64-bit Python 3.15 from python.org; on Windows, the x64 one."
    ),
}


def is_ours(venv: Path) -> bool:
    """Whether this script made the environment, or may make it without loss."""
    if not os.path.lexists(venv) or (venv / OURS).exists():
        return True
    if not venv.is_dir():
        return False
    # The first release left no such file, only its stamps and the command that it ran.
    names, settings = os.listdir(venv), venv / "pyvenv.cfg"
    stamped = any(name.startswith(("installed-", "unfinished-install")) for name in names)
    return not names or (stamped and settings.exists() and b" --clear " in settings.read_bytes())


VENV = ROOT / ".venv" if is_ours(ROOT / ".venv") else ROOT / ".venv-course"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "unfinished-install"


def fingerprint() -> str:
    """Changes when the requirements do, or when the project's folder moves."""
    lists = [(ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")]
    return hashlib.sha256(b"".join([*lists, bytes(ROOT)])).hexdigest()


def stamp(extras: str) -> Path:
    return VENV / f"installed-{extras or 'course'}-{fingerprint()[:16]}"


def is_ready(extras: str) -> bool:
    return stamp(extras).exists() and PYTHON.exists() and not UNFINISHED.exists()


def is_usable() -> bool:
    """Whether the environment has a Python that is new enough, and a pip that runs."""
    probes = [["-c", f"import sys; sys.exit(sys.version_info < {NEEDED})"], ["-m", "pip", "-V"]]
    quiet = subprocess.DEVNULL
    return PYTHON.exists() and all(
        subprocess.run([str(PYTHON), *probe], stdout=quiet, stderr=quiet).returncode == 0
        for probe in probes
    )


def install(extras: str) -> None:
    import sqlite3

    # A lock that works on every system, and that a killed process cannot leave behind.
    (ROOT / ".venv.lock").touch()
    lock = sqlite3.connect(str(ROOT / ".venv.lock"), timeout=3600)
    lock.execute("BEGIN EXCLUSIVE")
    if not is_ready(extras):
        # An install that was cut short can leave half a package that pip takes for whole.
        rebuild = UNFINISHED.exists() or not is_usable()
        if rebuild:
            make_environment()
        print(f"Installing into {VENV.name}. This takes a few minutes, once.", flush=True)
        pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
        # Compiling numpy or SciPy would take an hour, and then most likely fail.
        wanted = ["install", "--only-binary=:all:", "-r", "requirements.txt"]
        if extras:
            wanted += ["-e", f".[{extras}]"]
        # Fetch first: with no network, a course that works today must go on working.
        if not rebuild:
            run_pip([*pip, *wanted, "--dry-run", "--quiet"])
        UNFINISHED.touch()
        run_pip([*pip, *wanted, "--quiet"])
        for old in VENV.glob("installed-*"):
            if not old.name.endswith(fingerprint()[:16]):
                old.unlink()
        for group in {"", extras.partition(",")[0], extras}:
            stamp(group).touch()
        UNFINISHED.unlink()
    lock.close()


def make_environment() -> None:
    if sys.version_info < NEEDED:
        needed, found = (f"{each[0]}.{each[1]}" for each in (NEEDED, sys.version_info))
        command = f"py -{needed}" if os.name == "nt" else f"python{needed}"
        sys.exit(
            f"The course needs Python {needed} or later, and this is {found}. "
            f"Install it from python.org, then run: {command} start.py"
        )
    if not is_ours(VENV):
        sys.exit(f"{VENV} was not made by this script. Rename it, then start again.")
    VENV.mkdir(exist_ok=True)
    (VENV / OURS).touch()
    UNFINISHED.touch()
    for path in VENV.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path not in (VENV / OURS, UNFINISHED):
            path.unlink()
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit(f"Could not make {VENV.name}. On Debian or Ubuntu, install python3-venv first.")


def run_pip(command: "list[str]") -> None:
    pip = subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, errors="replace")
    if pip.returncode:
        advice = (advice for sign, advice in FAILURES.items() if re.search(sign, pip.stderr))
        fallback = "Mend what the message above names, then start again."
        sys.exit(f"{pip.stderr}\nThe install failed. {next(advice, fallback)}")


def test(options: "list[str]") -> int:
    steps = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]]
    steps.append(["pytest", "-n", "auto", "--maxprocesses", "4", "--dist", "loadfile", *options])
    return max(subprocess.call([str(PYTHON), "-m", *step], cwd=ROOT) != 0 for step in steps)


def main(arguments: "list[str]") -> int:
    task, options = (arguments or [""])[0], arguments[1:]
    if not is_ready(EXTRAS.get(task, "")):
        install(EXTRAS.get(task, ""))
    if task == "test":
        return test(options)
    if task in EXTRAS:
        module = {"refresh": "tests.refresh", "benchmark": "tests.benchmarks"}[task]
        os.environ["PYTHONPATH"] = str(ROOT)  # The benchmark's kernels import from tests/.
        return subprocess.call([str(PYTHON), "-m", module, *options], cwd=ROOT)
    if task == "edit":
        arguments = [str(ROOT / "notebooks"), *options]
    os.environ.setdefault("REGRESSION_COURSE_FOLDER", str(ROOT / "my-lessons"))
    os.environ["REGRESSION_COURSE_COMMAND"] = f"{'py' if os.name == 'nt' else 'python3'} start.py"
    command = [str(PYTHON), "-P", "-m", "regression_course", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for JupyterLab to answer.
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command to carry on.")
    except OSError as error:
        sys.exit(
            f"Cannot use {error.filename}: {error.strerror}. "
            "Stop the course if it is running, or move it to a folder of your own."
        )
