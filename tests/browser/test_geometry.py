"""The scripts' geometry, in a blank page with no app, and its agreement with the printed map's."""

import json
import math
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.figures import SCRIPTS, colours
from splogcore.figures.map_scene import colouring_of, map_scene, packed, packed_places
from splogcore.figures.printed import guides
from splogcore.figures.printed import page as printed
from splogcore.figures.printed import wheel as printed_wheel
from splogcore.figures.printed.canvas import Box
from splogcore.figures.web_page import _inlined
from splogcore.latent.themes import wedges_for

USED = (
    "camera captions elements labels legend chart_axes marks motion picking points rings scene "
    "wheel wheel_names"
)
WHOLE_DISC = {"x": 0, "y": 0, "scale": 288, "width": 800, "height": 600}


@pytest.fixture(scope="module")
def js(browser):
    """Evaluates an expression that sees the scripts' exports and the named values."""
    imports = {script.name: _inlined(script) for script in SCRIPTS.glob("*.js")}
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.set_content(
            f'<script type="importmap">{json.dumps({"imports": imports})}</script>'
            '<svg width="800" height="600" style="font: 12px sans-serif"></svg>'
        )
        for name in USED.split():
            page.evaluate(f"import('{name}.js').then(all => void Object.assign(window, all))")

        def js(code, camera=WHOLE_DISC, **values):
            function = f"""({{view, {", ".join(values)}}}) => {{
                const camera = Object.assign(new Camera(), view);
                const layer = document.querySelector("svg");
                return ({code});
            }}"""
            return page.evaluate(function, {"view": camera, **values})

        yield js


def cameras(count, reach):
    """From the whole disc to a ten-thousandth of it, `reach` half-views from the centre at most."""
    rng = np.random.default_rng(0)
    for scale in np.geomspace(150, 3e6, count).tolist():
        x, y = (rng.uniform(-reach, reach, 2) * (400, 300) / scale).tolist()
        yield WHOLE_DISC | {"x": x, "y": y, "scale": scale}


def scene_of(xy, **more):
    swatch = {"light": "#000", "shape": "circle"}
    return packed_places(xy) | {
        "groups": packed(np.zeros(len(xy)), "u1"),
        "legend": {"swatches": [swatch]},
        "names": [f"point {n}" for n in range(len(xy))],
        "labels": True,
        **more,
    }


@pytest.mark.parametrize("offset", [(0, 0), (0.6, 0.1), (-0.1, -0.7)])
def test_the_camera_frames_the_points_and_the_centre_as_the_printed_map_does(js, offset):
    xy = np.random.default_rng(1).normal(offset, 0.05, (30, 2))
    # The margins differ, so the two are given the same room inside them.
    frame, centre, scale = printed._framed(xy, Box(0, 0, 400 + 2 * printed._PADDING, 0), 0)
    found, x, y, places = js(
        """camera.framePoints(xs, ys),
        [camera.scale, camera.px(0), camera.py(0), camera.pixels({x: xs, y: ys})]""",
        {"width": 468, "height": 468},
        xs=xy[:, 0].tolist(),
        ys=xy[:, 1].tolist(),
    )
    assert found == pytest.approx(scale)
    assert_allclose([x - 234, y - 234], np.subtract(centre, frame.middle))
    everything = [x, y, *places["x"], *places["y"]]
    assert [min(everything), max(everything)] == pytest.approx([34, 434])


def test_points_on_one_line_or_all_at_the_centre_are_framed(js):
    assert js("camera.framePoints([0, 0], [0, 0]), camera.scale") == 288
    assert js("camera.framePoints([-1, 1], [0, 0]), camera.scale") == 400 - 34


def test_zooming_keeps_the_point_under_the_pointer(js):
    code = "camera.zoom(2.5, camera.px(0.3), camera.py(-0.5)), [camera.px(0.3), camera.py(-0.5)]"
    assert js(code) == pytest.approx([400 + 0.3 * 288, 300 + 0.5 * 288])
    assert js("camera.zoom(2), camera.xRange") == pytest.approx([-200 / 288, 200 / 288])


def test_the_camera_follows_a_drag(js):
    code = "camera.pan(30, -20), [camera.px(0.5), camera.py(0.25)]"
    assert js(code) == pytest.approx([400 + 144 + 30, 300 - 72 - 20])


def test_fitting_leaves_out_hidden_points_and_takes_in_the_query(js):
    scene = scene_of(np.array([[1, 2], [9, 9]]), hidden=packed([1], "<u4"))
    scene["marks"] = {"query": {"at": [-3, 4]}}
    assert js("extent(unpackScene(scene))", scene=scene) == [[1, -3], [2, 4]]


def test_the_rings_and_their_labels_are_the_printed_maps(js):
    for camera in [WHOLE_DISC, *cameras(60, reach=1)]:
        reach = np.abs([camera["x"], camera["y"]]) + np.divide([400, 300], camera["scale"])
        # The printed map is measured in points, and has a least gap of its own.
        expected = guides._chosen(max(reach), math.hypot(*reach), camera["scale"] * 40 / 54)
        found = js(
            "chooseRings(camera).map(r => [r.share, bothSides(r.share, r.decimals)])", camera
        )
        assert found
        assert found == [[pytest.approx(ring.share), " ".join(ring.sides)] for ring in expected]


def test_rings_cross_the_view_wherever_it_is_and_are_where_their_labels_say(js):
    code = """drawGuides(layer, camera, chooseRings(camera)), [
        [...layer.querySelectorAll("circle")].map(c => [c.cx, c.cy, c.r].map(v => v.baseVal.value)),
        chooseRings(camera).map(ring => bothSides(ring.share, ring.decimals))]"""
    seen = 0
    for camera in cameras(60, reach=6):
        for (x, y, radius), label in zip(*js(code, camera), strict=True):
            shown, lost = (float(part.split("%")[0]) for part in label.split(", "))
            assert shown + lost == pytest.approx(100)
            assert shown / 100 == pytest.approx((radius / camera["scale"]) ** 2, rel=1e-4)
            off = np.abs([x - 400, y - 300])
            assert (
                np.hypot(*(off - (400, 300)).clip(0)) < radius < np.hypot(*np.add(off, (400, 300)))
            )
            seen += 1
    assert seen > 120


def test_there_are_no_rings_beyond_the_rim(js):
    assert js("chooseRings(camera)", WHOLE_DISC | {"x": 5}) == []


WORDS = """drawWords(layer, camera, unpackScene(scene), chooseRings(camera), 8),
    [...layer.querySelectorAll("text")].map(text => {
        const {x, y, width, height} = text.getBBox();
        return [text.textContent, text.getAttribute("class"), [x, y, x + width, y + height]];
    })"""


@pytest.mark.parametrize(("count", "least_named"), [(12, 10), (400, 30)])
def test_labels_stay_in_view_beside_their_points_and_cover_nothing(js, count, least_named):
    xy = np.random.default_rng(2).normal(0, 0.4, (count, 2))
    at = (400, 300) + xy * (288, -288)
    words = js(WORDS, scene=scene_of(xy, rings=True))
    for (*_, one), (*_, other) in combinations(words, 2):
        assert (np.maximum(one[:2], other[:2]) >= np.minimum(one[2:], other[2:])).any()
    names = [(int(text.split()[1]), box) for text, kind, box in words if kind == "name"]
    assert len(names) >= least_named
    for row, box in names:
        assert 0 <= box[0] < box[2] <= 800
        assert 0 <= box[1] < box[3] <= 600
        gaps = np.hypot(*(at - at.clip(box[:2], box[2:])).T)
        assert gaps.min() > 2
        assert gaps[row] < 12


def test_the_best_shown_point_has_the_first_choice_of_room_and_a_hidden_one_has_none(js):
    shown, hidden = packed([0.1, 0.9, 0.5], "<f4"), packed([2], "<u4")
    words = js(WORDS, scene=scene_of(np.full((3, 2), 0.2), shown=shown, hidden=hidden))
    lefts = {text: box[0] for text, kind, box in words if kind == "name"}
    assert list(lefts) == ["point 1", "point 0"]
    assert lefts["point 0"] < 400 + 0.2 * 288 < lefts["point 1"]


def test_a_long_name_is_cut_in_the_middle_between_whole_characters(js):
    assert js("shortened(name, 12)", name="𝒜" * 20 + "chapter1") == "𝒜𝒜𝒜…chapter1"


def test_points_move_in_straight_lines(js):
    code = "[0, 0.25, 1].map(t => Object.values(between({x: [0], y: [8]}, {x: [4], y: [-8]}, t)))"
    assert js(code) == [[[0], [8]], [[1], [4]], [[4], [-8]]]


def test_a_glide_eases_from_start_to_end_and_can_be_stopped(js):
    code = """(() => {
        const frames = new Map(), painted = [];
        let ids = 0;
        const usual = {requestAnimationFrame, cancelAnimationFrame};
        window.requestAnimationFrame = step => frames.set(++ids, step) && ids;
        window.cancelAnimationFrame = id => frames.delete(id);
        const stop = glide(t => painted.push(t), () => painted.push("end"));
        for (let now = 0; now < 1000; now += 105) {
            if (now === stopAt) stop();
            for (const [id, step] of [...frames]) frames.delete(id) && step(now);
        }
        Object.assign(window, usual);
        return painted;
    })()"""
    assert js(code, stopAt=-1) == [0, 0, 5 / 32, 1 / 2, 27 / 32, "end"]
    assert js(code, stopAt=210) == [0, 0, 5 / 32]


def test_each_point_of_a_scene_is_drawn_once_where_the_library_put_it(js):
    space = sc.fit(sc.count(sc.read("sample:synonyms")))
    view = sc.project(space)
    scene = json.loads(json.dumps(map_scene(space, view, colouring_of(view, "column:topic"))))
    code = """(scene => layersOf(scene, "dark").flatMap(
        ({rows, colour}) => rows.map(row => [row, scene.x[row], scene.y[row], colour])
    ))(unpackScene(scene))"""
    rows, xs, ys, inks = zip(*sorted(js(code, scene=scene)), strict=True)
    assert rows == tuple(range(len(view.ids)))
    assert_allclose(np.transpose([xs, ys]), view.xy, atol=1e-6)
    assert inks == tuple(colours.HUES["dark"][n] for n in view.metadata["topic"].factorize()[0])
    assert js("Object.keys(SHAPES)") == list(colours.SHAPES)


def test_a_lasso_of_any_shape_holds_what_matplotlib_says_it_does(js):
    rng = np.random.default_rng(0)
    outline, (xs, ys) = rng.uniform(0, 200, (9, 2)), rng.uniform(-20, 220, (2, 500))
    code = "enclosed([{rows: [...at.x.keys()]}], at, outline)"
    found = js(code, at={"x": xs.tolist(), "y": ys.tolist()}, outline=outline.tolist())
    assert found == np.flatnonzero(Path(outline).contains_points(np.c_[xs, ys])).tolist()


@pytest.mark.parametrize("unseen", [0, 3000], ids=["traced", "stamped"])
def test_each_mark_is_painted_in_its_place_colour_and_shape(js, unseen):
    code = """Object.keys(SHAPES).flatMap(shape => [false, true].map(isHollow => {
        const canvas = document.createElement("canvas"), beyond = Array(unseen).fill(-50);
        const at = {x: [20.5, ...beyond], y: [30.5, ...beyond]}, rows = [...at.x.keys()];
        const mark = {shape, isHollow, colour: "#1080f0", size: 20, opacity: 0.8, rows};
        paintPoints(canvas, camera, [mark], at);
        const pen = canvas.getContext("2d"), {data} = pen.getImageData(0, 0, 50, 50);
        const ink = data.reduce((sum, value, n) => sum + (n % 4 === 3) * value / 204, 0);
        return [ink, ...pen.getImageData(20, 30, 1, 1).data];
    }))"""
    filled, hollow = np.reshape(js(code, unseen=unseen), (-1, 2, 5)).swapaxes(0, 1)
    assert_allclose(filled[:, 1:], [[16, 128, 240, 204]] * len(filled), atol=2)
    assert not hollow[:, 1:].any()
    assert_allclose(filled[:4, 0], [100 * math.pi, 19.8**2, 2 * 12.1**2, 12.1 * 20.9], rtol=0.04)
    assert hollow[0, 0] == pytest.approx(40 * math.pi, rel=0.1)


def wedges_of(count):
    rng = np.random.default_rng(count)
    sizes = rng.integers(150, 1500, count).tolist()
    words = ["government", "key", "hockey", "windows", "encryption", "car", "israel", "orbit"]
    return [
        {"start": start, "end": end, "words": rng.choice(words, 3).tolist(), "size": f"{size:,}"}
        for size, (start, end) in zip(sizes, wedges_for(sizes), strict=True)
    ]


NAMES = """(({radius, style}) =>
    [radius, Boolean(style.isSpoke), namesRound(wedges, radius, style)])(
    roomFor(wedges, camera.width, camera.height, "sans-serif"))"""


@pytest.mark.parametrize("count", [1, 2, 9, 24])
def test_the_wedges_names_lie_level_in_view_and_clear_of_the_wheel_and_each_other(js, count):
    radius, is_spoke, names = js(NAMES, {"width": 640, "height": 600}, wedges=wedges_of(count))
    assert (is_spoke, [len(name["lines"]) for name in names]) == (False, [4] * count)
    assert radius > 200
    middles = np.array([[name["x"], name["y"]] for name in names])
    halves = np.array([[name["width"], name["height"]] for name in names]) / 2
    assert (np.abs(middles) + halves < (320, 300)).all()
    assert (np.hypot(*(np.abs(middles) - halves).clip(0).T) > radius).all()
    for one, other in combinations(range(count), 2):
        assert (np.abs(middles[one] - middles[other]) > halves[one] + halves[other]).any()


@pytest.mark.parametrize(("count", "width"), [(40, 640), (24, 360)])
def test_names_with_no_room_to_lie_level_run_outwards_and_keep_apart(js, count, width):
    radius, is_spoke, names = js(NAMES, {"width": width, "height": 600}, wedges=wedges_of(count))
    assert (is_spoke, len(names)) == (True, count)
    for one, other in combinations(names, 2):
        apart = math.acos(math.cos(one["angle"] - other["angle"])) * radius
        assert apart >= (one["height"] + other["height"]) / 2


def test_only_points_beyond_the_edge_are_pinned_and_as_the_printed_wheel_pins_them(js):
    xy = np.random.default_rng(3).normal(0, 0.1, (200, 2))
    code = "(s => [[...s.x], [...s.y], [...s.pinned]])(pinnedAt(unpackScene(scene), 0.2))"
    *places, rows = js(code, scene=scene_of(xy))
    expected, count = printed_wheel.pinned(xy, 0.2)
    assert_allclose(np.transpose(places), expected, atol=1e-6)
    assert rows == np.flatnonzero(np.hypot(*xy.T) > 0.2).tolist()
    assert len(rows) == count > 0
    assert np.array_equal(np.delete(expected, rows, 0), np.delete(xy, rows, 0))
    assert_allclose(np.arctan2(*expected.T), np.arctan2(*xy.T))


def test_a_themes_parts_take_over_its_name_as_one_zooms(js):
    parts = [{"name": "near", "at": [0.1, 0]}, {"name": "out of view", "at": [9, 0]}]
    places = [
        {"name": "parted", "at": [0, 0], "parts": parts},
        {"name": "whole", "at": [0, 0.2], "parts": []},
    ]
    code = "[1, 3].map(zoom => placesInView(camera, places, zoom).map(place => place.name))"
    assert js(code, places=places) == [["parted", "whole"], ["near", "whole"]]


def test_points_outside_an_opened_theme_are_neither_framed_nor_pickable(js):
    scene = scene_of(np.array([[1, 2], [9, 9]]), faint=packed([1], "<u4"))
    code = """(s => [extent(s).map(xs => [...xs]), nearest(layersOf(s, "light"), s, [9, 9], 99)])(
        unpackScene(scene))"""
    assert js(code, scene=scene) == [[[1], [2]], 0]


def test_each_of_hundreds_of_values_can_be_found_and_selected_in_the_legend(js):
    values = [f"author {n % 300}" for n in range(600)]
    colouring = colours.by_column(pd.Series(values, dtype="str", name="author"))
    scene = scene_of(np.zeros((600, 2)), values=values, groups=packed(colouring.groups, "u1"))
    scene["legend"] = {"title": "author", "swatches": [s._asdict() for s in colouring.swatches]}
    code = """(() => {
        let picked;
        const strip = html("div");
        drawLegend(strip, unpackScene(scene), "light", rows => { picked = rows; });
        Object.assign(strip.querySelector("input"), {value: "OR 287"}).oninput();
        strip.querySelector("button").click();
        return picked;
    })()"""
    assert js(code, scene=scene) == [287, 587]


def lesson_frame(js, xy, frame, log=False):
    axis = {"title": "", "log": log}
    chart = {"frame": frame, "x": axis, "y": axis, "layers": [{"kind": "dots", "xy": xy}]}
    code = """(({box, px, py, parts}) => [
        box, xy.map(([x, y]) => [px(x), py(y)]),
        parts.filter(part => part.getAttribute("text-anchor") === "end")
            .map(part => [part.textContent, Number(part.getAttribute("y"))]),
    ])(frameOf(chart, {width: 500, height: 300, em: 15, measure: words => 7 * words.length}))"""
    box, places, ticks = js(code, chart=chart, xy=xy)
    for x, y in places:
        assert box["left"] < x < box["right"]
        assert box["top"] < y < box["bottom"]
    return np.array(places), dict(ticks)


@pytest.mark.parametrize("frame", ["equal", "rings", "disc"])
def test_a_lessons_plot_draws_a_unit_across_as_long_as_a_unit_up(js, frame):
    (origin, across, up), _ = lesson_frame(js, [[0, 0], [0.5, 0], [0, 0.5]], frame)
    assert across[0] - origin[0] == pytest.approx(origin[1] - up[1])
    assert across[0] > origin[0]


def test_a_lessons_ticks_are_round_and_level_with_their_values(js):
    places, ticks = lesson_frame(js, [[0, -10], [1, 0], [2, 20]], "free")
    assert list(ticks) == ["−10", "0", "10", "20"]
    assert [ticks["−10"], ticks["0"], ticks["20"]] == pytest.approx(places[:, 1])
    places, ticks = lesson_frame(js, [[1, 1], [10, 10], [100, 1000]], "free", log=True)
    assert list(ticks) == ["1", "10", "100", "1,000"]
    assert np.diff(list(ticks.values())) == pytest.approx([places[1, 1] - places[0, 1]] * 3)
