import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from splogcore.runtime.files import HOME
from tests.serving import serving


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """The wheel in a new environment, which borrows only its dependencies from this one."""
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=HOME)
    venv.create(folder / "env")
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    python = scripts / "python"
    install = "install", "--no-deps", "--no-index", "--no-compile", *folder.glob("*.whl")
    run(sys.executable, "-m", "pip", "--python", python, *install, cwd=folder)
    own = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))", cwd=folder)
    Path(own.strip(), "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    home = run(python, "-c", "from splogcore.runtime.files import HOME; print(HOME)", cwd=folder)
    assert Path(home.strip()).is_relative_to(folder.resolve())
    return scripts


def test_the_installed_command_maps_a_sample(scripts, tmp_path, splog):
    printed = run(scripts / "splog", "map", "sample:deerwester", cwd=tmp_path)
    assert printed == splog("map", "sample:deerwester").stdout
    assert len(printed.splitlines()) == 10


def test_the_installed_app_opens_on_its_input(scripts, visit, write, tmp_path):
    path = write("pets.csv", "id,text\ntom,cat cat dog\nrex,dog bird\nnemo,fish bird\n")
    with serving([scripts / "splog", "app", path, "--no-browser"], "--port", tmp_path) as url:
        expect(visit(url).open().map.locator(".words")).to_contain_text("nemo")
