"""Runs Zidara VTT from a checkout, making or refreshing its virtual environment first.

python3 packaging/bootstrap.py run [ARGUMENTS]    the program
python3 packaging/bootstrap.py test [ARGUMENTS]   the tests, with pytest's arguments
python3 packaging/bootstrap.py setup              only the environment, with the development tools
"""

# Only the standard library, and only syntax that Python 3.6 can read, so that it can say that it is too old.
import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "bootstrap.json"
# Prints what the environment holds, less what an upgrade by hand would rename.
_PROBE = f"""
import json, os, sys, sysconfig, pip
assert sys.version_info >= {OLDEST_PYTHON}
names = set(os.listdir(sysconfig.get_path("purelib"))).difference(["__pycache__"])
print(json.dumps([name for name in names if name.isidentifier() or name.endswith(".pth")]))
"""


class Failure(Exception):
    """Its message says what is wrong and how to cure it."""


def main(arguments: "list[str]") -> int:
    command = arguments[0] if arguments else ""
    if command not in ("run", "test", "setup"):
        asked = command in ("-h", "--help")
        print(__doc__, file=sys.stdout if asked else sys.stderr)
        return 0 if asked else 2
    try:
        require_python()
        prepare(tools=command != "run")
    except (Failure, OSError) as failure:
        print(f"bootstrap: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("bootstrap: Interrupted. Run it again to carry on.", file=sys.stderr)
        return 130
    if command == "run":
        return hand_over(["-m", "zidara_vtt", *arguments[1:]])
    return test(arguments[1:]) if command == "test" else 0


def require_python() -> None:
    if sys.version_info >= OLDEST_PYTHON:
        return
    names = (f"python3.{minor}" for minor in range(OLDEST_PYTHON[1], 20))
    newer = [name for name in names if shutil.which(name) and quietly([name, "-V"])[0] == 0]
    cure = "Install it from https://www.python.org/downloads/ or your package manager, and run this with it."
    if newer:
        cure = f"You have one: run this with {newer[-1]}."
    have = ".".join(map(str, sys.version_info[:2]))
    raise Failure(f"Zidara VTT needs Python 3.11 or later, and this is {have}.\n{cure}")


def prepare(tools: bool) -> None:
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp, held = read_stamp(), contents()
    # An environment has its own path written into it, and pip trusts its records over the files.
    if held is None or stamp.get("root", str(ROOT)) != str(ROOT) or set(stamp.get("held", ())) - set(held):
        make_environment()
    elif stamp.get("project") == project and (stamp.get("tools") or not tools):
        return
    tools = tools or bool(stamp.get("tools"))
    if STAMP.exists():
        STAMP.unlink()
    install(tools)
    stamp = {"root": str(ROOT), "project": project, "tools": tools, "held": contents() or []}
    STAMP.write_text(json.dumps(stamp), encoding="utf-8")


def read_stamp() -> "dict[str, Any]":
    try:
        return dict(json.loads(STAMP.read_text(encoding="utf-8")))
    except (OSError, TypeError, ValueError):
        return {}


def contents() -> "list[str] | None":
    """None if the environment is missing or doesn't run."""
    try:
        code, printed = quietly([str(PYTHON), "-I", "-c", _PROBE])
        return None if code else list(json.loads(printed.splitlines()[-1]))
    except (OSError, IndexError, ValueError):
        return None


def make_environment() -> None:
    print(f"Making {VENV} ...", file=sys.stderr, flush=True)
    # This script may be running in the very environment that is about to be cleared.
    python = getattr(sys, "_base_executable", sys.executable)
    code, printed = quietly([python, "-I", "-m", "venv", "--clear", str(VENV)])
    if code and ("ensurepip" in printed or "No module named venv" in printed):
        package = f"python3.{sys.version_info[1]}-venv"
        raise Failure(f"This Python lacks its venv module.\nOn Debian or Ubuntu: sudo apt install {package}")
    if code:
        raise Failure(f"Can't make {VENV}.\n{printed.strip()}")


def install(tools: bool) -> None:
    print("Installing the libraries, which can take a few minutes ...", file=sys.stderr, flush=True)
    pip = [str(PYTHON), "-I", "-m", "pip", "install", "--disable-pip-version-check", "--no-input"]
    code, printed = quietly([*pip, "--editable", ".[dev]" if tools else "."])
    if code:
        last = "\n".join(printed.strip().splitlines()[-15:])
        raise Failure(
            f"pip could not install the libraries. It ended with:\n{last}\n\n"
            "Installing needs the internet and about 1 GB of disk. Check both, and run this again."
        )


def quietly(command: "list[str]") -> "tuple[int, str]":
    """Standard input and output are kept for the program, whose caller may be a script."""
    done = subprocess.run(
        command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    return done.returncode, done.stdout.decode(errors="replace")


def test(arguments: "list[str]") -> int:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(ROOT / ".hypothesis"))
    if subprocess.call([str(PYTHON), "-P", "-m", "zidara_vtt.ui.display"]):
        return 1
    options = ["-c", str(ROOT / "pyproject.toml"), "-nauto", "--maxprocesses=8", "--dist=worksteal"]
    # pytest looks in the working directory unless it is told where, and that may be anywhere.
    named = any(os.path.exists(each.partition("::")[0]) for each in arguments)  # noqa: PTH110
    return hand_over(["-m", "pytest", *options, *([] if named else [str(ROOT / "tests")]), *arguments])


def hand_over(arguments: "list[str]") -> int:
    # -P keeps files in the working directory from standing in for modules.
    command = [str(PYTHON), "-P", *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    # On Windows, exec returns to the prompt at once. Ctrl+C reaches the child too, which reports it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
