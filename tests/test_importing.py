import subprocess
import sys
from pathlib import Path

import splogcore


def changed_by_importing(folder):
    command = [sys.executable, "-P", Path(__file__).with_name("import_everything.py"), folder]
    return subprocess.check_output(command, text=True).split()


def test_importing_every_module_changes_nothing_global():
    assert changed_by_importing(Path(splogcore.__file__).parent) == []


def test_the_check_sees_what_a_careless_package_changes(write):
    lines = {
        "environment": "import os; os.environ['CARELESS'] = '1'",
        "gc": "import gc; gc.freeze()",
        "csv": "import csv; csv.field_size_limit(5)",
        "warnings": "import warnings; warnings.simplefilter('ignore')",
        "logging": "import logging; logging.getLogger('x').addHandler(logging.NullHandler())",
        "mimetypes": "import mimetypes; mimetypes.add_type('text/plain', '.careless')",
        "pandas": "import pandas; pandas.set_option('display.width', 5)",
        "matplotlib": "import matplotlib; matplotlib.use('svg')",
        "plotly": "import plotly.io; plotly.io.templates.default = 'none'",
    }
    write("careless/deep/__init__.py", "")
    write("careless/deep/down.py", "\n".join(lines.values()))
    assert changed_by_importing(write("careless/__init__.py", "").parent) == [*lines]
