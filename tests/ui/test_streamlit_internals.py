"""Streamlit's private parts are where we expect them, and only one module touches them."""

import re
from types import SimpleNamespace

import pytest
from streamlit import net_util, runtime
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.media_file_storage import MediaFileStorageError
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.testing.v1 import AppTest

from splogcore.runtime.files import HOME
from splogcore.ui import streamlit_internals


def _page():
    import streamlit as st

    from splogcore.ui import streamlit_internals as inner

    inner.send_styles("<style>b { color: red }</style>")
    inner.drop_uploads([])
    inner.drop_finished_downloads()
    asked = inner.is_back_or_forward, inner.is_fragment_run, inner.is_run_for_another_fragment
    st.session_state.seen = [bool(inner.tab_id()), *(ask() for ask in asked)]


def test_a_run_tells_what_we_ask_of_it():
    app = AppTest.from_function(_page).run()
    assert not app.exception
    assert app.session_state.seen == [True, False, False, False]
    assert "color: red" in app.get("html")[0].proto.body
    assert streamlit_internals.front_page().count("</head>") == 1


def test_replacing_a_part_that_has_moved_fails(monkeypatch):
    monkeypatch.delattr(net_util, "get_external_ip")
    with pytest.raises(AttributeError):
        streamlit_internals.forbid_address_lookup(str)


@pytest.mark.parametrize("ending", ["time passes", "an upload is forgotten"])
def test_a_replaced_download_button_works_for_a_while(monkeypatch, ending):
    sweep, clock = "_remove_orphaned_deferred_callables", SimpleNamespace(monotonic=lambda: 0)
    manager = MediaFileManager(MemoryMediaFileStorage("/media"))
    monkeypatch.setattr(MediaFileManager, sweep, getattr(MediaFileManager, sweep))  # to restore it
    monkeypatch.setattr(streamlit_internals, "time", clock)
    monkeypatch.setattr(runtime, "exists", lambda: True)
    monkeypatch.setattr(runtime, "get_instance", lambda: SimpleNamespace(media_file_mgr=manager))
    streamlit_internals.honour_late_downloads(30)
    old, new = (manager.add_deferred(lambda: b"data", None, "one place") for _ in range(2))
    manager.remove_orphaned_files()
    assert manager.execute_deferred(old) == manager.execute_deferred(new)

    if ending == "time passes":
        clock.monotonic = lambda: 30
        manager.remove_orphaned_files()
    else:
        streamlit_internals.drop_finished_downloads()
    assert manager.execute_deferred(new).startswith("/media")
    with pytest.raises(MediaFileStorageError):
        manager.execute_deferred(old)


def test_no_other_module_reaches_inside():
    private = re.compile(r"from streamlit(?!\.web import cli)|import streamlit\.|\bst\._")
    paths = [HOME / "app.py", *HOME.glob("pages/*.py"), *HOME.glob("splogcore/**/*.py")]
    reaching = [path.name for path in paths if private.search(path.read_text("utf-8"))]
    assert reaching == ["streamlit_internals.py"]
