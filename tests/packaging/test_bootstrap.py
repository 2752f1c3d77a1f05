"""The bootstrap script, in a checkout whose program only reports how it was run. Nothing is downloaded."""

import ast
import json
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[2] / "packaging" / "bootstrap.py"
PROGRAM = "import json, os, sys; print(json.dumps([os.getcwd(), sys.argv[1:], input()])); sys.exit(7)"


class Checkout:
    """Real environments, but without pip: `install` puts the stand-in program there itself."""

    def __init__(self, root):
        (root / "packaging").mkdir(parents=True, exist_ok=True)
        (root / "pyproject.toml").touch()
        self.root = root
        self.script = runpy.run_path(str(shutil.copy(SCRIPT, root / "packaging")))["main"].__globals__
        self.steps = []
        self.real = dict(self.script)
        self.script.update(make_environment=self.make_environment, install=self.install)

    @property
    def libraries(self):
        return next((self.root / ".venv").rglob("site-packages"))

    def make_environment(self):
        self.steps.append("make")
        venv.create(self.root / ".venv", clear=True, symlinks=sys.platform != "win32")
        (self.libraries / "pip").mkdir()

    def install(self, tools):
        self.steps.append("install with tools" if tools else "install")
        (self.libraries / "zidara_vtt").mkdir(exist_ok=True)
        (self.libraries / "zidara_vtt" / "__main__.py").write_text(PROGRAM)

    def prepare(self, tools=False):
        self.steps = []
        self.script["prepare"](tools)
        return self.steps


@pytest.fixture
def checkout(tmp_path):
    checkout = Checkout(tmp_path / "a checkout")
    assert checkout.prepare() == ["make", "install"]
    return checkout


def test_run_passes_on_the_folder_the_arguments_the_input_and_the_exit_code(checkout, tmp_path):
    (tmp_path / "json.py").write_text("raise SystemExit('a stray file was imported')")
    command = [sys.executable, checkout.root / "packaging" / "bootstrap.py", "run", "../a b", "--help"]
    done = subprocess.run(command, cwd=tmp_path, input="typed\n", capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (7, "")
    assert json.loads(done.stdout) == [str(tmp_path), ["../a b", "--help"], "typed"]


def test_tools_are_installed_only_for_the_tests_and_then_kept(checkout):
    assert checkout.prepare() == []
    assert checkout.prepare(tools=True) == ["install with tools"]
    assert checkout.prepare(tools=True) == checkout.prepare() == []


def test_a_changed_project_is_installed_again(checkout):
    (checkout.root / "pyproject.toml").write_text("# changed")
    assert checkout.prepare() == ["install"]


def test_a_moved_checkout_gets_a_new_environment(checkout, tmp_path):
    assert Checkout(checkout.root.rename(tmp_path / "moved")).prepare() == ["make", "install"]


def test_a_broken_environment_is_made_again(checkout):
    checkout.script["PYTHON"].unlink()
    assert checkout.prepare() == ["make", "install"]
    shutil.rmtree(checkout.libraries / "zidara_vtt")
    assert checkout.prepare() == ["make", "install"]


def test_when_pip_fails_it_says_so_and_tries_again_next_time(checkout, capsys):
    (checkout.libraries / "pip" / "__main__.py").write_text("raise SystemExit('No matching distribution')")
    checkout.script["install"] = checkout.real["install"]
    assert checkout.script["main"](["test"]) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "No matching distribution" in printed.err
    assert "needs the internet" in printed.err
    checkout.script["install"] = checkout.install
    assert checkout.prepare() == ["install"]


def test_a_python_without_venv_is_told_the_package(checkout):
    checkout.script["quietly"] = lambda _: (
        1,
        "not created successfully because ensurepip is not\navailable.",
    )
    with pytest.raises(checkout.script["Failure"], match=r"sudo apt install python3\.\d+-venv"):
        checkout.real["make_environment"]()


def test_an_old_python_can_read_the_script_and_is_told_what_it_needs(checkout, capsys):
    ast.parse(SCRIPT.read_text("utf-8"), feature_version=(3, 7))
    checkout.script["OLDEST_PYTHON"] = (4, 0)
    assert checkout.script["main"](["run"]) == 1
    assert "needs Python 3.11 or later" in capsys.readouterr().err
