import codecs
import gc
import io
import weakref
import zipfile

import pandas as pd
import pytest
import streamlit as st
from numpy.testing import assert_allclose
from streamlit.testing.v1 import AppTest

import splogcore as sc
from splogcore.project_file.opening import open_project
from splogcore.project_file.settings import settings_of
from splogcore.reading.parts import File
from splogcore.ui.serving.memory import UPLOADS
from splogcore.ui.session import corpora


def page():
    import streamlit as st

    from splogcore.ui import work
    from splogcore.ui.map import export_panel
    from splogcore.ui.session import links
    from splogcore.ui.shared import intake

    session = links.start_run()
    if files := st.session_state.pop("files", None):
        intake.take(session, files)
    picture = work.shown_map(session)
    st.session_state.view = session.last_view
    export_panel.draw(session, picture)


@pytest.fixture
def downloads(monkeypatch):
    """What each download button would call, by the name of its file."""
    offered = {}
    monkeypatch.setattr(
        st, "download_button", lambda _, make, name, *a, **k: offered.update({name: make})
    )
    return offered


def run(app, tab, **state):
    for name, value in {"export-tab": tab, **state}.items():
        app.session_state[name] = value
    assert not app.run().exception
    return app


@pytest.fixture
def app(downloads):
    app = AppTest.from_function(page, default_timeout=60)
    app.query_params.update({"sample": "synonyms", "stem": "1", "axes": "3,1"})
    return app


def test_every_download_is_made_only_when_asked_for(app, downloads, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("splogcore.ui.shared.downloads.in_memory", pytest.fail)
        for tab in ("Picture", "Project", "Tables"):
            run(app, tab)
        for table in app.selectbox("export-table").options:
            run(app, "Tables", **{"export-table": table})
    view = app.session_state.view
    app.session_state.session.change(axes=(1, 2))  # later changes do not reach these files
    files = {name.removeprefix("synonyms"): make() for name, make in downloads.items()}
    assert files["-map.pdf"].startswith(b"%PDF")
    assert "Axis 3 →" in files["-map.svg"].decode()
    assert files["-map.csv"].startswith(codecs.BOM_UTF8 + b"id,x,y")
    assert_allclose(pd.read_parquet(io.BytesIO(files["-map.parquet"]))[["x", "y"]], view.xy)
    texts = pd.read_excel(io.BytesIO(files["-map-texts.xlsx"]), engine="calamine")["text"]
    assert tuple(texts) == sc.read("sample:synonyms").texts
    assert {"-loadings.xlsx", "-spectrum.csv", "-counts.parquet"} < files.keys()
    assert zipfile.ZipFile(io.BytesIO(files["-counts.zip"])).namelist()[0] == "counts.mtx"
    assert len(zipfile.ZipFile(io.BytesIO(files["-projector.zip"])).namelist()) == 2
    assert settings_of(open_project(File("p.splog", files[".splog"])))[0].axes == (3, 1)


def test_the_code_on_the_page_gives_the_map_on_the_page(app):
    exec(run(app, "Code").code[0].value, names := {})
    assert_allclose(names["view"].xy, app.session_state.view.xy)
    assert "Snowball stemmer" in run(app, "Methods").code[0].value


def test_code_for_pasted_text_goes_through_the_project(app, downloads):
    pasted = File("pasted.txt", b"cats and dogs\ndogs and birds\nbirds and fish")
    assert '"pasted-data.splog"' in run(app, "Code", files=[pasted]).code[0].value
    assert (
        open_project(File("p.splog", downloads["pasted-data.splog"]())).corpus.ids[0] == "pasted#1"
    )


def test_an_uploaded_project_brings_its_settings(app, splog, table, tmp_path):
    flags = ["--preset", "rank", "--toward", "flat tyre", "--flip", "x", "--dimensions", 600]
    splog("save", "sample:synonyms", *flags, "--out", out := tmp_path / "work.splog")
    run(app, "Code", files=[File(out.name, out.read_bytes())], **{"export-language": ".sh"})
    assert_allclose(app.session_state.view.xy, table("map", out)[["x", "y"]], atol=1e-9)
    assert "Dimensions: 600" in app.session_state.session.problem.message
    assert app.code[0].value.startswith("splog map work.splog --corpus-only --preset rank")


def test_a_damaged_project_leaves_the_corpus_that_was_open(app):
    session = run(app, "Project", files=[File("bad.splog", b"PK")]).session_state.session
    assert "bad.splog is damaged" in session.problem.message
    assert (session.key, session.problem.upload) == ("synonyms", None)


def test_a_workbook_that_is_too_large_is_not_offered(app, monkeypatch):
    off = {}
    monkeypatch.setattr(
        st, "download_button", lambda label, *_, **k: off.update({label: k.get("disabled")})
    )
    monkeypatch.setattr("splogcore.export.workbooks._MOST_ROWS", 10)
    run(app, "Tables")
    assert [label for label in off if off[label]] == ["Excel"]
    monkeypatch.setattr("splogcore.ui.map.export_panel._CELL_BYTES", 10**12)
    run(app, "Tables")
    assert [label for label in off if off[label]] == ["Excel", "CSV", "Parquet"]


def test_the_app_starts_on_a_project(app, splog, table, tmp_path, monkeypatch):
    monkeypatch.setattr("splogcore.ui.serving.launch.launch", lambda *_, **__: None)
    monkeypatch.setattr(corpora, "_offered", {})
    flags = ["--preset", "rank", "--separate", "topic", "--flip", "x"]
    splog("save", "sample:synonyms", *flags, "--out", out := tmp_path / "work.splog")
    assert splog("app", out).exit_code == 0
    app.query_params.clear()
    run(app, "Code")
    assert_allclose(app.session_state.view.xy, table("map", out)[["x", "y"]], atol=1e-9)
    assert 'sc.Study(\n    "work.splog",' in app.code[0].value


def test_a_forgotten_upload_cannot_be_downloaded_from_a_tab_that_is_still_open(app, downloads):
    secret = File("secret.txt", b"cats and dogs\ndogs and birds\nbirds and fish")
    run(app, "Project", files=[secret])
    for tab in ("Picture", "Tables"):
        run(app, tab)
    assert downloads["secret.splog"]()
    texts = weakref.ref(app.session_state.session.study.corpus())
    UPLOADS.forget(app.session_state.session.key)
    for make in downloads.values():
        with pytest.raises(sc.SplogError, match="was forgotten"):
            make()
    gc.collect()
    assert texts() is None, "The buttons must not keep the corpus in memory."
