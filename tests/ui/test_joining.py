"""Present mode's QR code. No server is started, so nothing listens."""

import re
from contextlib import contextmanager
from unittest import mock

import pytest
import segno
import streamlit

from splogcore.ui.serving import access
from tests.ui.driving import Visit
from tests.ui.test_lessons_page import pets

HOME = "http://192.0.2.7:8501"


def _front():
    import streamlit as st

    from splogcore.ui import joining
    from splogcore.ui.session import links
    from splogcore.ui.shared import intake

    session = links.start_run()
    if files := st.session_state.pop("files", None):
        intake.take(session, files)
    links.show(session)
    joining.draw(session)


class Lecturer(Visit):
    script = staticmethod(_front)

    @property
    def codes(self):
        markup = "".join(element.proto.body for element in self.app.get("html"))
        return re.findall('<img[^>]* src="([^"]+)"', markup)


def code_of(link):
    return segno.make_qr(link).svg_data_uri(light="white", omitsize=True)


@contextmanager
def served_on(host, key=""):
    options = {"server.port": 8501, "server.baseUrlPath": ""}
    with (
        mock.patch.object(streamlit, "get_option", options.get),
        mock.patch.object(access, "CURRENT", access.Access(host, key=key)),
    ):
        yield


@pytest.fixture(autouse=True)
def _on_a_network(monkeypatch):
    monkeypatch.setattr(access, "own_addresses", lambda: ["192.0.2.7"])


@pytest.mark.parametrize("host", ["0.0.0.0", "192.0.2.7"])
def test_the_code_opens_what_is_on_the_screen_but_not_in_present_mode(host):
    with served_on(host):
        visit = Lecturer("sample=synonyms&distortion=rank&present=1")
    assert visit.codes == [code_of(f"{HOME}/?sample=synonyms&distortion=rank")]
    assert "192.0.2.7:8501" in visit.text


@pytest.mark.parametrize(("host", "query"), [("127.0.0.1", "present=1"), ("0.0.0.0", "")])
def test_there_is_none_unless_others_are_served_and_presented_to(host, query):
    with served_on(host):
        assert Lecturer(query).codes == []


def test_an_upload_is_in_the_code_only_once_it_is_shared():
    with served_on("0.0.0.0"):
        visit = Lecturer("present=1", files=pets("ferret"))
        assert visit.codes == [code_of(f"{HOME}/")]
        visit.app.checkbox[0].check()
        assert visit.run().codes == [code_of(f"{HOME}/?upload={visit.link['upload']}")]


def test_settings_too_long_to_scan_are_left_out_with_a_word():
    with served_on("0.0.0.0"):
        visit = Lecturer({"sample": "synonyms", "title": "é" * 100, "present": "1"})
    assert visit.codes == [code_of(f"{HOME}/?sample=synonyms")]
    assert "too long for a code" in visit.text


def test_the_code_and_the_address_under_it_carry_the_key():
    with served_on("0.0.0.0", key="abc"):
        visit = Lecturer("present=1", files=pets("ferret"))
    assert visit.codes == [code_of(f"{HOME}/?key=abc")]
    assert "192.0.2.7:8501/?key=abc" in visit.text
