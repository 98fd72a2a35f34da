"""Import every module of a package, and print the process-wide settings that this changed."""

import ast
import csv
import gc
import locale
import logging
import mimetypes
import os
import pkgutil
import random
import signal
import socket
import sys
import threading
import warnings
from importlib import import_module
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
import plotly.io
import sklearn
import streamlit
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from threadpoolctl import threadpool_info


def settings():
    loggers = [logging.root, *logging.root.manager.loggerDict.values()]
    return {
        "environment": dict(os.environ),
        "folder": Path.cwd(),
        "path": [*sys.path, *sys.meta_path],
        "interpreter": (sys.getrecursionlimit(), sys.getswitchinterval(), sys.excepthook),
        "streams": (sys.stdout, sys.stderr),
        "signals": [*map(signal.getsignal, signal.Signals)],
        "threads": threading.enumerate(),
        "gc": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
        "csv": (csv.field_size_limit(), csv.list_dialects()),
        "warnings": [*warnings.filters, warnings.showwarning],
        "logging": {
            one.name: (one.level, one.propagate, *one.handlers, *one.filters)
            for one in loggers
            if isinstance(one, logging.Logger) and (one.level or one.handlers or one.filters)
        },
        "locale": locale.setlocale(locale.LC_ALL),
        "mimetypes": dict(mimetypes.types_map),
        "sockets": socket.getdefaulttimeout(),
        "random": (random.getstate(), np.random.get_state()[1].tolist()),  # noqa: NPY002
        "numpy": (np.geterr(), np.get_printoptions()),
        "blas": {one["filepath"]: one["num_threads"] for one in threadpool_info()},
        "pandas": repr(pd.options.d),
        "scikit-learn": sklearn.get_config(),
        "matplotlib": dict(dict.items(matplotlib.rcParams)),  # as stored: no backend is chosen
        "plotly": (plotly.io.templates.default, plotly.io.renderers.default),
        "streamlit": (
            {name: one.value for name, one in streamlit.config.get_config_options().items()},
            net_util.get_external_ip,
            MultiPartParser.spool_max_size,
        ),
    }


def libraries_of(folder):
    for path in folder.rglob("*.py"):
        for statement in ast.parse(path.read_text("utf-8")).body:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                line = ast.unparse(statement)
                if folder.name not in line and "__future__" not in line:
                    yield line


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    sys.path.insert(0, str(folder.parent))
    # What a library does when it is imported is its own affair.
    exec("\n".join(sorted(set(libraries_of(folder)))), {})
    settings()  # some are only worked out when first read
    before = settings()
    for module in pkgutil.walk_packages([str(folder)], f"{folder.name}."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    print(*(name for name, value in settings().items() if value != before[name]))
