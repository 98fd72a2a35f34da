import base64
import io
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pypdfium2
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.figures.look import caption_of
from splogcore.figures.pictures import checked_looks, label_of, picture_of
from splogcore.runtime.files import in_memory
from splogcore.settings.declared import Settings, checked
from splogcore.study.sources import of_inputs
from splogcore.study.study import Study
from splogcore.values.messages import percent

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = ["</script>", "=1+1", r"$5 or $\frac", "a_b & <i>", "Zoë Русский"]


def mapped(ids, seed=0):
    counts = np.random.default_rng(seed).poisson(2, (len(ids), 8)) + np.eye(len(ids), 8)
    space = sc.fit(pd.DataFrame(counts, index=ids), sc.Recipe.preset("style"))
    return space, sc.project(space)


def words_in(path):
    return [text.text for text in ElementTree.parse(path).iter(f"{SVG}text")]


@pytest.fixture(autouse=True)
def coarse_bitmaps(monkeypatch):
    monkeypatch.setattr("splogcore.figures.printed.page._DOTS_PER_INCH", 72)


@pytest.fixture
def figures(monkeypatch):
    """Each figure as it is saved, with the outline of each of its texts as Matplotlib sets it."""
    saved, save = [], Figure.savefig

    def measure(figure, *arguments, **options):
        renderer = FigureCanvasAgg(figure).get_renderer()
        texts = figure.axes[0].texts
        saved.append((figure, [(t.get_text(), t.get_window_extent(renderer)) for t in texts]))
        save(figure, *arguments, **options)

    monkeypatch.setattr(Figure, "savefig", measure)
    return saved


def points_of(figure):
    axes = figure.axes[0]
    return np.vstack([line.get_xydata() for line in axes.lines if line.get_alpha()])


def test_a_map_has_rings_captions_legend_and_labels(splog, tmp_path):
    result = splog("map", "sample:deerwester", "--out", out := tmp_path / "map.svg")
    assert (result.exit_code, result.stdout) == (0, "")
    words = words_in(out)
    assert {"c1", "m4", "topic", "interaction", "system", "graph", "← Axis 1"} <= set(words)
    assert "100% shown, 0% lost" in words


def test_4000_points_are_vectors_and_no_label_covers_anything(tmp_path, figures):
    ids = [f"document number {n}" for n in range(4000)]
    notices = sc.save_map(*mapped(ids), out := tmp_path / "many.svg")
    assert not re.search("<image|data:image", out.read_text("utf-8"))
    assert len(list(ElementTree.parse(out).iter(f"{SVG}use"))) == 4000
    [(figure, texts)] = figures
    labels = [text for text, _ in texts if text.startswith("document")]
    assert len(labels) > 10
    assert set(labels) <= set(ids)
    assert notices == [
        f"Labels are shown for {len(labels)} of the 4,000 documents, as room allows."
    ]
    points = figure.axes[0].transData.transform(points_of(figure))
    assert not any(box.count_contains(points) for _, box in texts)
    assert not any(a.padded(-0.5).overlaps(b) for (_, a), (_, b) in combinations(texts, 2))
    assert all(figure.bbox.count_contains(box.corners()) == 4 for _, box in texts)


def test_a_ring_is_where_its_label_says(tmp_path, figures):
    space, view = mapped([f"p{n}" for n in range(30)])
    sc.save_map(space, view, tmp_path / "map.svg", colour="none")
    [(figure, texts)] = figures
    rings = [patch for patch in figure.axes[0].patches if isinstance(patch, Circle)]
    offsets = (points_of(figure) - rings[0].center) * (1, -1)
    scale = np.linalg.norm(offsets) / np.linalg.norm(view.xy)
    assert_allclose(offsets / scale, view.xy, atol=1e-9)
    said = [float(found[1]) for text, _ in texts if (found := re.match(r"([\d.]+)% shown", text))]
    assert len(said) >= 3
    assert_allclose([100 * (ring.radius / scale) ** 2 for ring in rings], said)


def test_other_scales_have_no_rings(splog, tmp_path):
    splog("map", "sample:deerwester", "--scale", "principal", "--out", out := tmp_path / "map.svg")
    assert not any("% shown," in word for word in words_in(out))
    assert "0" in words_in(out)


def test_labels_stay_literal_and_whole(tmp_path):
    long = "A title that is much too long to fit on one line beside its point"
    space, view = mapped([*AWKWARD, long, "bell\x07"])
    assert sc.save_map(space, view, svg := tmp_path / "map.svg") == []
    assert {*AWKWARD, "bell"} <= set(words_in(svg))
    assert long in " ".join(words_in(svg))
    sc.save_map(space, view, pdf := tmp_path / "map.pdf")
    page = pypdfium2.PdfDocument(pdf)[0]
    assert all(label in page.get_textpage().get_text_range() for label in AWKWARD)
    assert not list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


def test_a_character_that_no_font_has_is_reported(tmp_path):
    [notice] = sc.save_map(*mapped(["a", "b", "c \U00016fe4"]), png := tmp_path / "map.png")
    assert "“c \U00016fe4”, so they show as boxes" in notice
    assert png.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("flags", "present", "absent"),
    [
        ("--colour lost --label topic", "Share lost", "c1"),
        ("--colour none --label none", "← Axis 1", "topic"),
        ("--colour kept --with-terms", "Neighbours kept", "topic"),
        ("--with-terms", "term", "Share lost"),
        ("--preset splog", "no direction", "c1"),
        ("--hold-out id=c3", "hollow: held out of the fit", "no direction"),
        ("--themes 8 --theme 8 --points terms", "Theme", "Share lost"),
        ("--dimensions 1 --points terms", "Share lost", "topic"),
    ],
)
def test_flags_reach_the_picture(splog, tmp_path, flags, present, absent):
    splog("map", "sample:deerwester", *flags.split(), "--out", out := tmp_path / "map.svg")
    assert present in words_in(out)
    assert absent not in words_in(out)


@pytest.fixture(scope="module")
def wheel(themes):
    return Study.of(of_inputs((str(themes),)), Settings(layout="wheel", themes=24, dimensions=12))


def printed(study, **more):
    return words_in(io.BytesIO(in_memory(study.picture(**more).writer(".svg"))))


def test_the_wheel_names_its_wedges_in_text_and_its_radii_are_exact(wheel, figures):
    words, view, chance = printed(wheel.changed(show_labels=False)), wheel.view(), wheel.ring()
    for theme in view.themes.members:
        assert {theme.number, theme.name.split(", ")[0], str(len(theme.rows))} <= set(words)
    assert not {"Theme", "← Across the wheel"} & set(words)
    assert f"chance: {percent(chance.ring)}" in words
    picture = wheel.picture()
    beyond = f"{percent(chance.beyond)} of the corpus lies beyond it"
    assert beyond in caption_of(picture.view, picture.look)
    [(figure, texts)] = figures
    assert all(figure.bbox.count_contains(box.corners()) == 4 for _, box in texts)
    ring = next(patch for patch in figure.axes[0].patches if isinstance(patch, Circle))
    radii = np.hypot(*(points_of(figure) - ring.center).T)
    assert_allclose(np.sort(chance.ring * (radii / ring.radius) ** 2), np.sort(view.shown))


def test_an_opened_theme_has_axes_and_its_parts_in_the_legend(wheel):
    opened = wheel.changed(theme="1", show_labels=False)
    words = printed(opened)
    assert {f"{part.number} {part.name}" for part in opened.view().themes.members} <= set(words)
    assert f"← {opened.view().axis_names[0]}" in " ".join(words)


def test_another_layout_has_no_rings_or_axes_and_says_so(wheel):
    layout = np.random.default_rng(0).normal(size=wheel.view().xy.shape)
    text = " ".join(printed(wheel.changed(show_labels=False), layout=layout))
    assert "UMAP: only nearness counts" in text
    assert not re.search("% shown|chance|←", text)


@pytest.mark.parametrize(
    ("titles", "given", "label"),
    [("abcd", None, "column:Headline"), ("abcd", "id", "id"), ("aabb", None, "id")],
)
def test_a_column_of_titles_is_the_default_label(titles, given, label):
    view = replace(mapped(list("wxyz"))[1], metadata=pd.DataFrame({"Headline": list(titles)}))
    looks = checked({"label": given})
    settings = Settings(**looks | checked_looks(view.metadata, "document", looks))
    assert label_of(settings, view) == label


def test_an_unknown_colour_is_refused(splog, tmp_path):
    result = splog("map", "sample:deerwester", "--colour", "hue", "--out", tmp_path / "map.svg")
    assert result.exit_code == 2
    assert "no column 'hue'" in result.stderr
    assert not list(tmp_path.iterdir())


def test_threads_get_the_same_file_and_leave_matplotlib_as_it_was():
    before, had_pyplot = matplotlib.rcParams.copy(), "matplotlib.pyplot" in sys.modules
    write = picture_of(*mapped(list("abcde")), Settings()).writer(".svg")
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(in_memory, [write] * 3))) == 1
    assert matplotlib.rcParams["svg.fonttype"] == before["svg.fonttype"] == "path"
    assert ("matplotlib.pyplot" in sys.modules) == had_pyplot


def test_a_view_shows_itself_in_a_notebook(monkeypatch):
    _, view = mapped(["</script>", "b", "c"])
    data, _ = view._repr_mimebundle_(include=None, exclude=None)
    assert "</script>" in words_in(io.StringIO(data["image/svg+xml"]))
    monkeypatch.setattr("splogcore.figures.pictures.MOST_IN_SVG", 2)
    data, metadata = view._repr_mimebundle_()
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert metadata["image/png"]["width"] < 1000
