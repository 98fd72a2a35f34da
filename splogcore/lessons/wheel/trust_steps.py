"""How many themes there are, and whether they are there at all."""

import numpy as np

from splogcore.analysis.repeats import REPEATS, verdict
from splogcore.figures.charts import Axis, Dots, Line, Plot, Rule, named_ticks, paired
from splogcore.latent.themes import Themes
from splogcore.latent.view import View
from splogcore.lessons.common import bars_across, quoted, rounded
from splogcore.lessons.lesson import Conclusion, Control, Illustration, LessonStep, numbers
from splogcore.lessons.lesson_corpus import LessonCorpus
from splogcore.lessons.wheel.charts import circle, disc, edge_of, first_word, settings_of
from splogcore.lessons.wheel.experiments import (
    Trial,
    counts_to_try,
    dealt_trial,
    median_shown,
    trial,
    wheel_for,
    with_count,
)
from splogcore.values.wording import percent

_BESIDE = 2.2  # the wheel's width, beside a chart of width 1
_FLAT = 1.1  # shares within this ratio count as the same
_WORDS = {"written": "As written", "dealt": "Dealt at random"}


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
    wheel, (view, chance, repeats) = wheel_for(data), _trial(data, words)
    themes, order = _themes_of(view), np.argsort(-repeats, kind="stable")
    radius, scores = np.sqrt(chance.ring), repeats[order]
    ring = Line(circle(radius), "dashed", ink="text", name="the chance ring")
    edge = max(edge_of(view, wheel.view()), radius)
    bars = Plot(
        "How well each repeats",
        [
            bars_across(scores, scores >= REPEATS, ink="blue"),
            bars_across(scores, scores < REPEATS, ink="grey"),
            Rule("x", REPEATS, ink="orange", name="from here a theme repeats"),
        ],
        Axis("0 is chance", (0, 1)),
        named_ticks([first_word(themes.members[n]) for n in order], downward=True),
    )
    caption = f"{percent(chance.beyond)} of these documents lie beyond the ring."
    if words == "dealt":
        caption += " “Open in the map” shows the words as written."
    charts = [disc(_WORDS[words], view, themes, edge, ring, width=_BESIDE), bars]
    return Illustration(charts, caption, settings_of(wheel))


def _conclude_chance(data: LessonCorpus) -> Conclusion:
    real, noise = (_trial(data, words) for words in _WORDS)
    themes, firm = _themes_of(noise.view).by_size, int(np.sum(noise.repeats >= REPEATS))
    return Conclusion(
        "firm" if 2 * firm > len(themes) else "frail",
        [
            f"The dealt words gave {len(themes)} themes, the largest named "
            f"{quoted(themes[0].name)}. Of them {firm or 'none'} came back, with a median score of "
            f"{rounded(np.median(noise.repeats))}, and {percent(noise.chance.beyond)} of the "
            "documents lie beyond the ring.",
            f"As written, {percent(real.chance.beyond)} lie beyond it, and the median score is "
            f"{rounded(np.median(real.repeats))}. {verdict(real.repeats)} Wedges and names prove "
            "nothing by themselves: look to the ring and the halves.",
        ],
    )


CHANCE_STEP = LessonStep(
    name="chance",
    title="Are the themes real?",
    opening="Could the themes be luck? There are two tests. Shuffle all the words like cards and "
    "deal them back: 95% of the documents then fall inside the dashed ring, so real ones should "
    "lie beyond it. Or deal each document into two halves, and map each set of halves alone: a "
    "real theme repeats in both, and scores near 1.",
    question="Deal the words at random, so that no document is about anything. What does the "
    "wheel find?",
    guesses={
        "none": "No themes at all",
        "frail": "Themes, which do not repeat",
        "firm": "Themes that repeat",
    },
    control=Control("Words", _WORDS, "dealt"),
    illustration=_draw_chance,
    conclusion=_conclude_chance,
)
