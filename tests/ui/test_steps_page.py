"""The Steps page and the retrieval panel, run without a browser."""

import re

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from splogcore.analysis.steps.stages import STAGES
from splogcore.figures.steps.heat_map import HeatMap
from splogcore.ui.steps import cell_panel


def steps_page():
    import streamlit as st

    from splogcore.ui import frame
    from splogcore.ui.session import links

    others = [st.Page(page) for page in (frame.MAP_PAGE, frame.CORPUS_PAGE)]
    page = st.navigation([st.Page(frame.PAGES["steps"].script), *others])
    session = links.start_run()
    session.turn_to("steps")
    page.run()
    links.show(session)


def retrieval_panel():
    import streamlit as st

    from splogcore.ui import work
    from splogcore.ui.search import retrieval_panel
    from splogcore.ui.session import links

    session = links.start_run()
    if not st.toggle("Another page"):
        retrieval_panel.draw(session, work.shown_map(session))


def opened(script, query):
    app = AppTest.from_function(script, default_timeout=60)
    app.query_params.update(part.split("=", 1) for part in query.split("&"))
    return app.run()


def text_of(app):
    assert not app.exception
    markup = " ".join(element.proto.body for element in app.get("html"))
    return " ".join(re.sub(r"<style.*?</style>|<[^>]+>", " ", markup, flags=re.DOTALL).split())


def test_every_step_draws():
    app = opened(steps_page, "sample=deerwester&preset=balanced")
    ranks = []
    for stage in STAGES:
        app.button_group(key="page-step").set_value(stage).run()
        ranks += re.findall(r"Rank (\d+)", text_of(app))
    assert ranks == ["9", "9", "9", "9", "9", "8", "8"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("sample=deerwester&step=svd&k=9&cells=difference", "the error is 0%"),
        ("sample=deerwester&step=svd&dimensions=1&k=7", "not understood: k=7"),
        ("sample=deerwester&step=distortion&preset=splog", "Below an absent term 7.1%"),
        ("sample=deerwester&cell-term=zebra&step=ninth", "not understood: cell-term=zebra"),
        ("sample=synonyms&rows=letters&step=svd", "letters by dimensions"),
        (
            "sample=deerwester&hold-out=topic=graph theory&cell-row=m1&step=svd",
            "Not fitted; folded in",
        ),
        ("sample=deerwester&step=map&cell-row=m4&cell-term=graph", "graph 1 × 0.62279 = 0.62279"),
        ("sample=deerwester&step=map&cell-row=m4", "(0.27381² + 1.3469²) / 1.7321²"),
        ("sample=synonyms&step=map&with-umap=1", "UMAP&#x27;s have no such arithmetic"),
        ("sample=synonyms&step=map&layout=wheel&points=terms", "each cell of its column"),
        ("sample=smoking&preset=tfidf", "Set weight to none"),
    ],
)
def test_links(query, expected):
    assert expected in text_of(opened(steps_page, query))


def test_a_name_beyond_a_long_list_can_be_typed(monkeypatch):
    monkeypatch.setattr(cell_panel, "_MOST_OPTIONS", 5)
    app = opened(steps_page, "sample=deerwester&cell-row=m2")
    app.selectbox(key="cell-term").set_value("trees").run()
    assert "Count, c 1 " in text_of(app)
    assert app.selectbox(key="cell-term").proto.accept_new_options


def test_names_in_a_heat_map_stay_text():
    name = '"><img src=x>'
    html = HeatMap("A", np.array([[0.004, -0.0001]]), [name], [name, "b"]).html()
    assert "<img" not in html
    assert re.findall(r">([^<>]+)</td>", html) == ["4", "−0.100"]
    assert "× 10<sup>−3</sup>" in html


def test_judged_queries_outlive_their_uploaders():
    app = opened(retrieval_panel, "sample=deerwester&dimensions=2")
    app.file_uploader[0].upload("q.csv", b"id,text\n1,human computer\n2,graph\n").run()
    app.file_uploader[0].upload("qrels", b"1 0 x3 1\n").run()
    assert "names documents such as x3" in text_of(app)
    app.button[1].click().run()
    app.file_uploader[0].upload("qrels", b"".join(b"1 0 c%d 1\n" % n for n in range(1, 6))).run()
    app.toggle[0].set_value(True).run()
    app.toggle[0].set_value(False).run()
    assert "Queries without judgements, left out: 1 (2)" in text_of(app)
    scores = app.dataframe[0].value["mean_average_precision"]
    assert scores.tolist() == pytest.approx([(3 + 4 / 8 + 5 / 9) / 5, 1])
