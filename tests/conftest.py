import gc
import io
import os
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

import splogcore as sc
from splogcore.cli import commands
from tests.themes import themed_frame

CORPORA = Path(__file__).resolve().parents[2] / "shared" / "corpora"
SLOWEST_FIRST = ["browser", "transform", "lessons", "ui", "settings", "latent"]


def pytest_configure():
    """The workers inherit it. Their idle threads would spin on each other's cores."""
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(variable, "1")


def pytest_collection_finish():
    gc.freeze()  # spares the collector all the modules and tests


def pytest_collection_modifyitems(items):
    """Workers take a file at a time, and end together if the last files are short."""
    places = {folder: place for place, folder in enumerate(SLOWEST_FIRST)}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))


@pytest.fixture
def corpora():
    if not CORPORA.is_dir():
        pytest.skip("the large corpora are not beside this checkout")
    return CORPORA


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def splog():
    return lambda *arguments: CliRunner().invoke(
        commands.splog, list(map(str, arguments)), catch_exceptions=False
    )


@pytest.fixture
def table(splog):
    """Run a command that must succeed, and parse what it prints."""

    def table(*arguments):
        result = splog(*arguments)
        assert result.exit_code == 0, result.stderr
        return pd.read_csv(io.StringIO(result.stdout), dtype={"id": str}, keep_default_na=False)

    return table


@pytest.fixture(scope="session")
def themes(tmp_path_factory):
    path = tmp_path_factory.mktemp("themes") / "themes.csv"
    themed_frame().to_csv(path, index=False)
    return path


@pytest.fixture(scope="session")
def themed_space(themes):
    return sc.fit(sc.count(sc.read(themes)), dimensions=12)
