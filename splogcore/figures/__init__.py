"""Values -> what a picture needs: colours, captions and sentences."""

from pathlib import Path

SCRIPTS = Path(__file__).parent / "scripts"  # those that draw in the browser, and their styles
