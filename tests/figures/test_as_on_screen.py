import json
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from splogcore.figures.colours import by_sets
from splogcore.figures.printed.content import content_of
from splogcore.figures.screen import Screen, Zoom
from splogcore.findings.found import Findings
from splogcore.findings.sets import NamedSet
from splogcore.runtime.files import in_memory
from splogcore.settings.declared import Settings
from splogcore.study.sources import of_inputs, of_sample
from splogcore.study.study import Study
from tests.figures.svgs import assert_same_points, marks_of, words_of
from tests.ui.driving import Visit


@pytest.fixture(scope="module")
def study():
    source = of_sample("synonyms")
    return Study.of(source, source.defaults)


@pytest.fixture(autouse=True)
def one_deal(monkeypatch):
    monkeypatch.setattr("splogcore.analysis.chance._MOST_DEALS", 1)


def svg_of(study, **screen):
    return in_memory(study.picture(screen=Screen(**screen)).writer(".svg"))


@pytest.mark.parametrize("changes", [{}, {"scale": "principal"}, {"layout": "wheel", "themes": 3}])
def test_a_figure_holds_only_what_is_in_the_window_and_not_hidden(study, changes):
    view = study.changed(**changes).view()
    (left, low), (right, high) = np.quantile(view.xy, [0.13, 0.83], axis=0)
    zoom, topic = Zoom(left, right, low, high, 2), view.metadata["topic"]
    off = topic[zoom.sees(view.xy)].iloc[0]
    first, *rest = np.flatnonzero(zoom.sees(view.xy) & (topic != off))
    hiding = study.changed(**changes, hidden_documents=(view.ids[first],), title="$1 <b>")
    svg = svg_of(hiding, zoom=zoom, off=(off,))
    assert_same_points(marks_of(svg)[0], view.xy[rest])
    assert "$1 <b>" in words_of(svg)
    assert not {off, *np.delete(view.ids, rest)} & set(words_of(svg))
    assert not re.search("Each point|Labels are shown", svg.decode())


def test_a_window_far_from_the_centre_has_rings_and_an_empty_one_draws(study):
    svg = svg_of(study, zoom=Zoom(0.3, 0.301, 0.4, 0.401, 900))
    shares = [float(share) for share in re.findall(r">([\d.]+)% shown", svg.decode())]
    assert shares
    assert all(25 < share < 25.15 for share in shares)
    assert not len(marks_of(svg)[0])


@pytest.mark.parametrize(
    "text", ["", "1,2", "0,0,0,1,1", "0,nan,0,1,1", "1,0,0,1,1", "0,1e9,0,1,1"]
)
def test_a_window_that_is_none_is_refused(text):
    with pytest.raises(ValueError):  # noqa: PT011
        Zoom.parse(text)


def test_a_web_page_opens_as_the_screen_was_and_names_no_hidden_document(study):
    screen, gone = Screen(Zoom(0, 1, 0, 1, 2), ("money",)), "flat tyre"
    picture = study.changed(hidden_documents=(gone,)).picture(screen=screen)
    page = in_memory(picture.writer(".html")).decode()
    scene = json.loads(re.search('id="scene">(.*?)</script>', page)[1])
    assert (scene["screen"]["zoom"], scene["screen"]["off"]) == ("0,1,0,1,2", ["money"])
    assert gone in study.view().ids
    assert gone not in page


def test_a_point_in_several_sets_has_the_colour_of_the_smallest_that_is_on():
    column = pd.Series(["big", "big", "big; small", "small", "big", ""], dtype="str", name="set")
    colouring = by_sets(column, {"big": "#000001", "small": "#000002", "unused": "#000003"})

    def looks(*off):
        groups, is_off = colouring.switching_off(off)
        return [colouring.swatches[group][1::2] for group in groups[~is_off]]

    assert [one.label for one in colouring.swatches if one.label] == ["big", "small", "(in no set)"]
    assert looks()[1:4] == [("#000001", "circle"), ("#000002", "diamond"), ("#000002", "circle")]
    assert looks("small", "(in no set)")[2:] == [("#000001", "diamond"), ("#000001", "circle")]
    assert len(looks("big", "small")) == 1


def test_sets_have_their_own_names_and_colours_in_a_figure(study):
    ids = study.view().ids
    sets = NamedSet("Mine", ids[:5], colour="#123456"), NamedSet("Too", ids[4:6], colour="#abcdef")
    svg = svg_of(
        study.replaced(findings=Findings(sets=sets)).changed(colour="column:set", show_labels=False)
    )
    assert {"Mine", "Too", "(in no set)", "in several sets"} <= set(words_of(svg))
    styles = " ".join(marks_of(svg)[1])
    assert (styles.count("fill: #123456"), styles.count("fill: #abcdef")) == (4, 2)


@pytest.fixture
def dated(study, write):
    frame = study.corpus().to_frame()
    years = ["", *(str(1990 + 10 * (n % 3)) for n in range(1, len(frame)))]
    return write("dated.csv", frame.assign(year=years).to_csv(index=False))


def test_a_path_joins_the_mean_places_of_the_periods_and_a_period_greys_the_rest(dated):
    study = Study.of(of_inputs((str(dated),)), Settings(path="year", colour="column:topic"))
    frame = study.view().to_frame().query("topic != 'money'")
    label = study.picture().look.periods.labels[1]
    picture = study.picture(screen=Screen(off=("money",), period=label))
    content = content_of(*picture[:3])
    assert [station.label[:4] for station in content.stations] == ["1990", "2000", "2010"]
    assert_allclose([one.at for one in content.stations], frame.groupby("year")[["x", "y"]].mean())
    assert_allclose(content.xy, frame.query("year == 2000")[["x", "y"]])
    assert len(content.xy) + len(content.faint) == len(frame)


def test_the_command_draws_a_path_or_says_why_not(splog, dated):
    out = dated.with_suffix(".svg")
    assert (
        "1 document left out, with no year"
        in splog("map", dated, "--path", "year", "--label", "none", "--out", out).stderr
    )
    assert "The path joins the mean places by year" in words_of(out.read_bytes())
    result = splog("map", dated, "--path", "topic", "--layout", "wheel", "--out", f"{out}.html")
    assert "A path needs a plane" in result.stderr
    result = splog("map", dated, "--path", "age", "--out", out)
    assert (result.exit_code, "no column 'age'" in result.stderr) == (2, True)


def test_a_pin_has_the_figure_on_screen_and_brings_back_what_later_changes_drop():
    visit = Visit("sample=synonyms&zoom=0,1,-1,1,2&off=money&title=Mine&show-labels=0")
    view = visit.view
    visit.run(**{"pin-map": True}).app.session_state["pin-map"] = True
    visit.press("FormSubmitter:pin-map-form-Pin to Findings")
    [pin] = visit.session.findings.pins
    is_visible = (view.xy[:, 0] > 0) & (view.metadata["topic"] != "money")
    assert_same_points(marks_of(pin.exhibit.picture)[0], view.xy[is_visible])
    assert (pin.title, "Not drawn" in pin.exhibit.caption) == ("Mine", True)
    link = visit.link
    assert visit.change(demean="none").link.keys() & {"zoom", "off"} == {"off"}
    assert "off" not in visit.change(colour="lost").link
    visit.session.page_values, visit.session.unread_link = {}, dict(pin.values)
    assert visit.change(**vars(pin.settings)).link == link
