"""How to read the wheel, and how far to trust it."""

import numpy as np

from splogcore.analysis.theme_tables import verdict
from splogcore.figures.charts import Axis, Dots, Layer, Line, Names, Plot, Rule, named_ticks, paired
from splogcore.figures.colours import by_theme
from splogcore.figures.wheel_scene import wheel_of
from splogcore.latent.coherence import BAR
from splogcore.latent.themes import Theme, Themes
from splogcore.latent.view import View
from splogcore.lessons.common import bars_across, quoted, rounded, segments
from splogcore.lessons.lesson import (
    Conclusion,
    Control,
    Illustration,
    LessonCorpus,
    LessonStep,
    MapSettings,
    band,
    numbers,
)
from splogcore.lessons.wheel.experiments import (
    Trial,
    counts_to_try,
    dealt_trial,
    median_shown,
    nearness,
    plane_of,
    trial,
    wheel_for,
    with_count,
)
from splogcore.study.study import Study
from splogcore.values.arrays import Floats
from splogcore.values.messages import counted, percent

_ROOM_ACROSS, _ROOM_UP = 1.4, 1.12  # for the names, as multiples of the edge
_PICTURES = {"plane": "One plane", "wheel": "The wheel"}
_GAINS = {
    "little": "Under twice as much",
    "several": "Two to five times as much",
    "many": "Over five times as much",
}
_KEPT = {"few": "Few of them", "half": "About half", "most": "Most of them"}
_BESIDE = 2.2  # the wheel's width, beside a chart of width 1
_FLAT = 1.1  # shares within this ratio count as the same
_WORDS = {"written": "As written", "dealt": "Dealt at random"}


def settings_of(study: Study) -> MapSettings:
    chosen = study.settings
    return MapSettings(
        chosen.recipe, layout=chosen.layout, themes=chosen.themes, theme=chosen.theme
    )


def edge_of(*wheels: View) -> float:
    """The radius at which the map ends the largest of these, so that one scale serves them all."""
    return max(wheel.bulk for wheel in map(wheel_of, wheels) if wheel)


def pinned(xy: Floats, edge: float) -> Floats:
    return np.asarray(xy * edge / np.maximum(np.linalg.norm(xy, axis=1, keepdims=True), edge))


def circle(radius: float) -> Floats:
    return _at(np.linspace(0, 2 * np.pi, 121), radius)


def first_word(theme: Theme) -> str:
    return theme.name.partition(", ")[0]


def disc(
    title: str, view: View, themes: Themes, edge: float, *layers: Layer, width: float = 1.0
) -> Plot:
    """Describe a map coloured by theme. Of an opened theme, only its own documents are drawn."""
    theme_of = themes.of_documents()
    rows = np.arange(len(theme_of)) if view.is_faint is None else np.flatnonzero(~view.is_faint)
    names = [*(theme.name for theme in themes.members), "no theme"]
    hovers = [f"{view.ids[row]} ({names[theme_of[row]]})" for row in rows]
    parts: list[Layer] = [
        Line(circle(edge), "faint", ink="text"),
        Dots(pinned(view.xy[rows], edge), hovers, colour_by=by_theme(themes, theme_of[rows])),
    ]
    if view.wedges:
        angles = np.array(view.wedges)
        parts += [
            Line(segments(np.zeros(2), _at(angles[:, 0], edge)), "faint", ink="text"),
            Names(_at(angles.mean(axis=1), edge), list(map(first_word, themes.members))),
        ]
    note = f"The edge stands for {percent(edge**2)} shown, or more"
    x = Axis(note, (-_ROOM_ACROSS * edge, _ROOM_ACROSS * edge))
    y = Axis(span=(-_ROOM_UP * edge, _ROOM_UP * edge))
    return Plot(title, [*parts, *layers], x, y, "rings", width, edge)


def _at(angles: Floats, radius: float) -> Floats:
    return radius * paired(np.cos(angles), np.sin(angles))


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
    return wheel.changed(theme=themes.members[themes.of_documents(with_strays=True)[row]].number)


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


def _themes_of(view: View) -> Themes:
    assert view.themes
    return view.themes


def _by_count(data: LessonCorpus) -> dict[int, View]:
    wheel = wheel_for(data)
    return {count: with_count(wheel, count).view() for count in counts_to_try(wheel)}


def _draw_count(data: LessonCorpus, value: str) -> Illustration:
    views = _by_count(data)
    view, counts = views[int(value)], list(views)
    themes = _themes_of(view)
    curve = paired(counts, [100 * median_shown(other) for other in views.values()])
    charts = [
        disc(
            f"{len(themes.members)} themes", view, themes, edge_of(*views.values()), width=_BESIDE
        ),
        Plot(
            "Median share shown, %",
            [
                Line(curve, spoiler=True),
                Dots(curve, spoiler=True),
                Dots(curve[[counts.index(int(value))]], look="marked", ink="orange"),
            ],
            Axis("Themes", (counts[0], counts[-1]), log=True, ticks=[(n, str(n)) for n in counts]),
            Axis(span=(0, curve[:, 1].max())),
        ),
    ]
    largest = themes.by_size[0]
    caption = (
        f"This shows {percent(median_shown(view))} of the median document. The largest theme, "
        f"{quoted(largest.name)}, holds {percent(largest.size / len(view.ids))} of the corpus."
    )
    return Illustration(charts, caption, settings_of(with_count(wheel_for(data), int(value))))


def _conclude_count(data: LessonCorpus) -> Conclusion:
    shown = {count: median_shown(view) for count, view in _by_count(data).items()}
    fewest, most, best = min(shown), max(shown), max(shown, key=shown.__getitem__)
    answer, course = "rises", ""
    if shown[best] <= _FLAT * min(shown.values()):
        answer = "same"
    elif shown[best] > _FLAT * shown[most]:
        answer, course = "peak", f" It is highest at {best}, with {percent(shown[best])}."
    return Conclusion(
        answer,
        [
            f"With {fewest} themes the wheel shows {percent(shown[fewest])} of the median "
            f"document, and with {most} it shows {percent(shown[most])}.{course} A plane fits a "
            "smaller group more easily, whether or not the group means anything. So the share "
            "shown cannot choose the count.",
            f"The app starts with {len(wheel_for(data).found_themes().members)} here, from the "
            "number of documents alone. Treat the count as a zoom: take one whose names you can "
            "use, and then ask whether its themes are real.",
        ],
    )


COUNT_STEP = LessonStep(
    name="count",
    title="How many themes?",
    opening="The corpus does not say how many themes it has. We ask for a number, and a method "
    "called k-means finds that many centres, each document joining the nearest. It would be handy "
    "if the share shown could tell us the right number.",
    question="As you ask for more and more themes, what does the share shown do?",
    guesses={
        "peak": "It peaks at the right number",
        "rises": "It goes on rising",
        "same": "It hardly changes",
    },
    control=Control(
        "Themes",
        lambda data: numbers(counts_to_try(wheel_for(data))),
        lambda data: str(counts_to_try(wheel_for(data))[-1]),
        "slider",
    ),
    illustration=_draw_count,
    conclusion=_conclude_count,
)


def _trial(data: LessonCorpus, words: str) -> Trial:
    wheel = wheel_for(data)
    return trial(wheel) if words == "written" else data.run(dealt_trial, wheel)


def _draw_chance(data: LessonCorpus, words: str) -> Illustration:
    wheel, (view, chance) = wheel_for(data), _trial(data, words)
    themes, radius = _themes_of(view), np.sqrt(chance.ring)
    order = sorted(themes.members, key=lambda theme: -theme.coherence)
    scores = np.array([theme.coherence for theme in order])
    ring = Line(circle(radius), "dashed", ink="text", name="the chance ring")
    edge = max(edge_of(view, wheel.view()), radius)
    bars = Plot(
        "How far its words go together",
        [
            bars_across(scores, scores >= BAR, ink="blue"),
            bars_across(scores, scores < BAR, ink="grey"),
            Rule("x", BAR, ink="orange", name="from here a theme holds"),
        ],
        Axis("0 is chance", (0, 2 * BAR)),
        named_ticks([theme.words[0] for theme in order], downward=True),
    )
    caption = f"{percent(chance.beyond)} of these documents lie beyond the ring."
    if words == "dealt":
        caption += " “Open in the map” shows the words as written."
    charts = [disc(_WORDS[words], view, themes, edge, ring, width=_BESIDE), bars]
    return Illustration(charts, caption, settings_of(wheel))


def _conclude_chance(data: LessonCorpus) -> Conclusion:
    real, noise = (_trial(data, words) for words in _WORDS)
    themes = _themes_of(noise.view).by_size
    firm = sum(theme.is_beyond_chance for theme in themes)
    return Conclusion(
        "firm" if 2 * firm > len(themes) else "frail",
        [
            f"The dealt words gave {len(themes)} themes, the largest led by "
            f"{quoted(themes[0].words[0])}. Of them {firm or 'none'} held, and "
            f"{percent(noise.chance.beyond)} of the documents lie beyond the ring.",
            f"As written, {percent(real.chance.beyond)} lie beyond it. "
            f"{verdict(_themes_of(real.view))} Wedges prove nothing by themselves: look to the "
            "ring and the test.",
        ],
    )


CHANCE_STEP = LessonStep(
    name="chance",
    title="Are the themes real?",
    opening="Could the themes be luck? There are two tests. Shuffle all the words like cards and "
    "deal them back: 95% of the documents then fall inside the dashed ring, so real ones should "
    "lie beyond it. Or let half of the documents choose a theme's words: if the theme "
    "holds, those words also go together in the other half.",
    question="Deal the words at random, so that no document is about anything. What does the "
    "wheel find?",
    guesses={
        "none": "No themes at all",
        "frail": "Themes, which do not hold",
        "firm": "Themes that hold",
    },
    control=Control("Words", _WORDS, "dealt"),
    illustration=_draw_chance,
    conclusion=_conclude_chance,
)
