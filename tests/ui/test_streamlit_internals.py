"""Streamlit's private parts are where we expect them, and only one module touches them."""

import re

import pytest
from streamlit import net_util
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


def test_no_other_module_reaches_inside():
    private = re.compile(r"from streamlit(?!\.web import cli)|import streamlit\.|\bst\._")
    paths = [HOME / "app.py", *HOME.glob("pages/*.py"), *HOME.glob("splogcore/**/*.py")]
    reaching = [path.name for path in paths if private.search(path.read_text("utf-8"))]
    assert reaching == ["streamlit_internals.py"]
