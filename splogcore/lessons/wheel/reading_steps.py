"""Why the wheel shows more than a plane, and what may be read from it."""

import numpy as np

from splogcore.figures.charts import Dots, Line
from splogcore.lessons.common import quoted, rounded, segments
from splogcore.lessons.lesson import Conclusion, Control, Illustration, LessonStep, band
from splogcore.lessons.lesson_corpus import LessonCorpus
from splogcore.lessons.wheel.charts import disc, edge_of, pinned, settings_of
from splogcore.lessons.wheel.experiments import median_shown, nearness, plane_of, wheel_for
from splogcore.study.study import Study
from splogcore.values.wording import counted, percent

_PICTURES = {"plane": "One plane", "wheel": "The wheel"}
_GAINS = {
    "little": "Under twice as much",
    "several": "Two to five times as much",
    "many": "Over five times as much",
}
_KEPT = {"few": "Few of them", "half": "About half", "most": "Most of them"}


def _draw_planes(data: LessonCorpus, layout: str) -> Illustration:
    wheel = wheel_for(data)
    chosen, themes = wheel.changed(layout=layout), wheel.found_themes()
    view = chosen.view()
    title = "Axes 1 and 2" if layout == "plane" else f"{len(themes.members)} themes, a plane each"
    plot = disc(title, view, themes, edge_of(wheel.view()))
    caption = (
        f"This shows {percent(median_shown(view))} of the median document. Each colour is a "
        "theme, and both pictures have the same scale."
    )
    return Illustration([plot], caption, settings_of(chosen))


def _conclude_planes(data: LessonCorpus) -> Conclusion:
    wheel = wheel_for(data)
    plane, own, themes = plane_of(wheel), wheel.view(), wheel.found_themes().members
    before, after = median_shown(plane), median_shown(own)
    shares = [(median_shown(plane, t.rows), median_shown(own, t.rows)) for t in themes]
    slighted = sum(2 * shared < alone for shared, alone in shares)
    most = int(np.argmax([alone - shared for shared, alone in shares]))
    gain = after / before if before else np.inf
    moral = (
        "A plane has only two directions, and each subject wants its own."
        if 2 * slighted > len(themes)
        else "One plane serves well when the themes are few, or differ in the same few ways."
    )
    return Conclusion(
        band(gain, [2, 5], list(_GAINS)),
        [
            f"One plane shows {percent(before)} of the median document, and the wheel "
            f"{percent(after)}{f': {rounded(gain, 1)} times as much' if before else ''}. The theme "
            f"that gains most is {quoted(themes[most].name)}, from {percent(shares[most][0])} to "
            f"{percent(shares[most][1])}.",
            f"Their own planes more than double the share for {slighted or 'none'} of the "
            f"{len(themes)} themes. {moral} The wheel still loses {percent(1 - after)} of the "
            "median document, and its radius says so.",
        ],
    )


PLANES_STEP = LessonStep(
    name="planes",
    title="One plane, many subjects",
    opening="The best plane is a compromise among all the documents. The wheel first parts them "
    "into themes that point the same way, and gives each theme a wedge. A point's distance from "
    "the centre then says how much of it the theme's own best plane shows.",
    question="Compared with one plane, how much of the median document does the wheel show?",
    guesses=_GAINS,
    control=Control("Picture", _PICTURES, "wheel"),
    illustration=_draw_planes,
    conclusion=_conclude_planes,
)


def _opened_at(wheel: Study, row: int) -> Study:
    themes = wheel.found_themes()
    return wheel.changed(theme=themes.members[themes.of_documents()[row]].number)


def _draw_neighbours(data: LessonCorpus, picture: str) -> Illustration:
    wheel = wheel_for(data)
    found, edge = data.run(nearness, wheel), edge_of(wheel.view())
    one = found.example
    chosen = _opened_at(wheel, one) if picture == "theme" else wheel.changed(layout=picture)
    view = chosen.view()
    name, xy = view.ids[one], pinned(view.xy, edge)
    near = xy[found.its_neighbours]
    plot = disc(
        f"The plane of {quoted(view.opened.name)}" if view.opened else _PICTURES[picture],
        view,
        wheel.found_themes(),
        edge,
        Line(segments(xy[one], near), "thin", ink="text", spoiler=True),
        Dots(near, look="hollow", ink="text", name="its true neighbours", spoiler=True),
        Dots(xy[[one]], [name], 1, look="marked", ink="text", name="one document"),
    )
    caption = (
        f"Here {quoted(name)} lies {rounded(np.sqrt(view.shown[one]), 3)} from the centre: "
        f"{percent(view.shown[one])} of it is shown."
    )
    return Illustration([plot], caption, settings_of(chosen))


def _conclude_neighbours(data: LessonCorpus) -> Conclusion:
    wheel = wheel_for(data)
    found = data.run(nearness, wheel)
    one = found.example
    on_wheel, opened = (np.hypot(*p.view().xy[one]) for p in (wheel, _opened_at(wheel, one)))
    return Conclusion(
        band(found.kept_on_wheel, [0.35, 0.65], list(_KEPT)),
        [
            f"Of each document's ten nearest in {counted(wheel.space().dimensions, 'dimension')}, "
            f"the wheel keeps {percent(found.kept_on_wheel)} among its ten nearest, and one plane "
            f"{percent(found.kept_on_plane)}. Its whole wedge holds "
            f"{percent(found.in_own_wedge)} of them, against {percent(found.by_chance)} by chance.",
            f"The radius is exact: the marked point lies {rounded(on_wheel, 3)} from the centre of "
            f"the wheel, and {rounded(opened, 3)} in its theme's plane. The angle only orders. "
            "The wheel says what belongs together, and how typical it is; it makes no promise "
            "about who is next to whom.",
        ],
    )


NEIGHBOURS_STEP = LessonStep(
    name="neighbours",
    title="What the radius and the angle mean",
    opening="To fit a theme's plane into a wedge, the wheel keeps each point's distance from the "
    "centre, and spreads the points evenly in the order of their angles. Open the marked "
    "document's theme to see that plane as it is.",
    question="Take a document's ten true neighbours, the nearest in many dimensions. How many "
    "are also its nearest on the wheel?",
    guesses=_KEPT,
    control=Control("Picture", _PICTURES | {"theme": "Its theme, opened"}, "wheel", start="wheel"),
    illustration=_draw_neighbours,
    conclusion=_conclude_neighbours,
)
