"""Find and start a Chromium that keeps to itself."""

import os
import shutil
from pathlib import Path

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# A stray request is seen by the tests, but goes nowhere.
QUIET.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")


def launch(playwright, *flags):
    # The headless shell draws the same pages, without a window's worth of work for each.
    usual = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    names = [os.environ.get("SPLOG_CHROMIUM"), *usual]
    found = [*(shutil.which(name) for name in names if name), playwright.chromium.executable_path]
    for path in found:
        if path and Path(path).exists():
            return playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])
    raise FileNotFoundError("no Chromium: install it, or name it in SPLOG_CHROMIUM")
