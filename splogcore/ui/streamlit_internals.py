"""Every use of Streamlit's private parts.

Nothing here falls back on a default, so a release of Streamlit that moves one of them breaks the
import or the call, and tests/ui/test_streamlit_internals.py with it.
"""

import time
from collections.abc import Callable, Iterable
from functools import partialmethod
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit import net_util, runtime
from streamlit.cli_util import open_browser
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.delta_generator import DeltaGenerator as Container
from streamlit.file_util import get_static_dir
from streamlit.proto.Html_pb2 import Html
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner_utils.script_run_context import (
    ScriptRunContext,
    ThreadState,
    get_script_run_ctx,
)
from streamlit.runtime.uploaded_file_manager import UploadedFile

__all__ = ["Container", "UploadedFile", "open_browser"]


def _this_run() -> ScriptRunContext:
    context = get_script_run_ctx()
    assert context, "Only a page has a run."
    return context


def tab_id() -> str:
    return _this_run().session_id


def is_back_or_forward() -> bool:
    return _this_run().is_history_navigation


def is_fragment_run() -> bool:
    return bool(_this_run().fragment_ids_this_run)


def is_run_for_another_fragment() -> bool:
    fragments = _this_run().fragment_ids_this_run
    return bool(fragments and ThreadState.get().fragment_id not in fragments)


def is_connected(tab: str) -> bool:
    return runtime.exists() and runtime.get_instance().is_active_session(tab)


def send_styles(styles: str) -> None:
    """Send what st.html would, without its searching all the rules again on each run."""
    st._event._enqueue("html", Html(body=styles))


def front_page() -> str:
    return Path(get_static_dir(), "index.html").read_text("utf-8")


def drop_uploads(files: Iterable[UploadedFile]) -> None:
    """Free Streamlit's own copies of uploads, which it would hold until the session ends."""
    manager = _this_run().uploaded_file_mgr
    assert isinstance(manager, MemoryUploadedFileManager)
    for file in files:
        manager.remove_file(tab_id(), file.file_id)


def drop_finished_downloads() -> None:
    if runtime.exists():
        manager = runtime.get_instance().media_file_mgr
        for _ in range(2):  # Streamlit keeps one until it has been passed twice
            manager.remove_orphaned_files()
        with manager._lock:
            _drop_replaced_buttons(manager, 0)


def honour_late_downloads(seconds: float) -> None:
    """Let a download button work for a while after a run has replaced it.

    Each run gives it a new id and Streamlit drops the old one at once, so a press would fail if
    it crossed a run, such as the one that leaving a text box starts.
    """
    patient = partialmethod(_drop_replaced_buttons, seconds)
    _replace(MediaFileManager, "_remove_orphaned_deferred_callables", patient)


def _drop_replaced_buttons(manager: MediaFileManager, seconds: float) -> None:
    pages, now = manager._files_by_session_and_coord.values(), time.monotonic()
    shown = {button for page in pages for button in page.values()}
    for button in manager._deferred_callables.keys() - shown:
        entry: Any = manager._deferred_callables[button]
        if now - entry.setdefault("replaced_at", now) >= seconds:
            manager._drop_deferred_id(button)


def forbid_address_lookup(own_address: Callable[[], str]) -> None:
    """Stop Streamlit from asking an outside service for this computer's address."""
    _replace(net_util, "get_external_ip", lambda: None)
    _replace(net_util, "get_internal_ip", own_address)


def skip_component_search() -> None:
    """Stop Streamlit from searching every package for components. Ours are all inline."""
    _replace(BidiComponentManager, "discover_and_register_components", lambda *_, **__: None)


def _replace(owner: object, name: str, new: Any) -> None:
    getattr(owner, name)  # setting one that is gone would do nothing, in silence
    setattr(owner, name, new)
