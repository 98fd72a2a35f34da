"""Exercises, to be worked out in the app. Their answers are computed, as a lesson's are."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from splogcore.analysis.scores import agreement
from splogcore.analysis.search import search
from splogcore.figures.charts import Dots
from splogcore.latent.view import View, plane_view
from splogcore.lessons.common import (
    BALANCED,
    RAW,
    as_on_the_map,
    labelled_documents,
    quoted,
    rounded,
    share_map,
)
from splogcore.lessons.lesson import (
    Conclusion,
    Control,
    Illustration,
    LessonCorpus,
    LessonStep,
    MapSettings,
)
from splogcore.lessons.splog import SPLOG
from splogcore.transform.recipe import Recipe
from splogcore.values.messages import listed, percent

_CENTRED = Recipe(demean="both")
_RESCALED = replace(_CENTRED, postnormalize="l2")
_WILSON, _LINCOLN, _FEW = "1917 Wilson", "1863 Lincoln", 3
_HOW = "Use “Open in the map” to work it out, and come back to this tab with your answer."


def _exercise(
    name: str,
    sample: str,
    title: str,
    question: str | Callable[[LessonCorpus], str],
    guesses: Mapping[str, str],
    maps: Mapping[str, MapSettings],
    conclusion: Callable[[LessonCorpus], Conclusion],
    marked: str = "",
) -> LessonStep:
    """Make an exercise whose figure is one of `maps`, perhaps with one document `marked`."""
    by_number = {str(number): settings for number, settings in enumerate(maps.values(), 1)}
    return LessonStep(
        name=name,
        title=title,
        opening=_HOW,
        question=question,
        guesses=guesses,
        control=Control("Map", dict(zip(by_number, maps, strict=True))),
        illustration=partial(_draw, by_number, marked),
        conclusion=conclusion,
        sample=sample,
        is_exercise=True,
    )


def _draw(
    maps: Mapping[str, MapSettings], marked: str, data: LessonCorpus, value: str
) -> Illustration:
    settings = maps[value]
    space = data.study.changed(**settings.changes).space()
    view = as_on_the_map(data, space)
    layers = [labelled_documents(data, view.xy)]
    if marked:
        layers.append(
            Dots(view.xy[[view.ids.index(marked)]], [marked], 1, look="marked", ink="orange")
        )
    caption = f"This map shows {percent(view.shown_overall)} of the table."
    return Illustration([share_map("The map", *layers)], caption, replace(settings, flip=view.flip))


def _addresses(data: LessonCorpus, recipe: Recipe = BALANCED) -> View:
    return plane_view(data.space(recipe, None))


def _without_the_word(data: LessonCorpus) -> Conclusion:
    space = data.space(RAW)
    lacks = space.counts.matrix[:, [space.counts.terms.index("graph")]].toarray()[:, 0] == 0
    found = search(space, "graph", None)
    name, cosine = found[found["id"].isin(np.array(space.roster.ids)[lacks])].iloc[0]
    row = space.counts.matrix[[space.roster.ids.index(name)]]
    terms = listed([space.counts.terms[column] for column in row.indices], quoted=True)
    told = f"{name} has a cosine of {rounded(cosine, 3)}. Its only term is {terms}"
    return Conclusion(name, [f"{told}, which keeps company with “graph” in other titles."])


def _fewer_dimensions(data: LessonCorpus) -> Conclusion:
    topics = data.counts().metadata["topic"].set_axis(data.counts().ids)
    wanted, hits = int(np.sum(topics == "motoring")), {}
    for name, dimensions in (("all", None), ("few", _FEW)):
        found = search(data.space(BALANCED, dimensions), "car", wanted).query("similarity > 1e-9")
        hits[name] = int(np.sum(topics[found["id"]] == "motoring"))
    told = (
        f"Of the {wanted} motoring texts, all the dimensions find {hits['all']}: those that say "
        f"“car”. With {_FEW} dimensions it finds {hits['few']}, since “car” and “automobile” then "
        "point the same way."
    )
    return Conclusion(
        "same" if hits["all"] == hits["few"] else max(hits, key=hits.__getitem__), [told]
    )


def _at_the_centre(data: LessonCorpus) -> Conclusion:
    view = _addresses(data)
    row = view.ids.index(_WILSON)
    shares = {"hidden": view.hidden[row], "discarded": view.discarded[row]}
    told = (
        f"The map shows {percent(view.shown[row])} of it, and {percent(shares['hidden'])} lies in "
        "the other kept dimensions. The centre means “pointing elsewhere”, and not “typical”."
    )
    return Conclusion(max(shares, key=shares.__getitem__), [told])


def _ask_how_much(data: LessonCorpus) -> str:
    view = _addresses(data)
    x, y = (rounded(abs(value), 3) for value in view.xy[view.ids.index(_LINCOLN)])
    return (
        f"{quoted(_LINCOLN)} lies {x} from the centre along axis 1, and {y} along axis 2. "
        "About how much of it is lost?"
    )


_LOST = {"4": "4%", "75": "75%", "79": "79%", "96": "96%"}


def _how_much(data: LessonCorpus) -> Conclusion:
    view = _addresses(data)
    row = view.ids.index(_LINCOLN)
    x, y = (rounded(abs(value), 3) for value in view.xy[row])
    told = f"Shares are squares. The share shown is {x}² + {y}² = {rounded(view.shown[row], 3)}."
    return Conclusion(min(_LOST, key=lambda one: abs(int(one) - 100 * view.lost[row])), [told])


def _better_map(data: LessonCorpus) -> Conclusion:
    views = {"raw": _addresses(data, RAW), "balanced": _addresses(data)}
    presidents = data.counts().metadata["president"]
    scores = {name: float(agreement(view.xy, presidents).mean()) for name, view in views.items()}
    shown = [percent(view.shown_overall) for view in views.values()]
    told = (
        f"Raw counts show {shown[0]} against {shown[1]}, but that is mostly length and the mean. "
        f"Of an address's five nearest neighbours on the map, {percent(scores['raw'])} are by the "
        f"same president under raw, and {percent(scores['balanced'])} under balanced."
    )
    return Conclusion(max(scores, key=scores.__getitem__), [told])


def _ranks(data: LessonCorpus) -> Conclusion:
    ranks = [data.space(recipe, None).dimensions for recipe in (RAW, _CENTRED, _RESCALED)]
    told = "Demeaning both ways costs one rank, and stretching the rows cannot bring it back."
    return Conclusion("".join(map(str, ranks)), [told])


def _survivor(data: LessonCorpus) -> Conclusion:
    documents = data.study.changed(**vars(SPLOG)).space().documents
    name = documents.ids[int(documents.lengths.argmax())]
    told = (
        f"{name} is the only title that repeats a term. In the others every count equals the "
        "geometric mean, so splog makes them all 0. Repeat one term of a title that has two or "
        "more, and it gets a direction too."
    )
    return Conclusion(name, [told])


_TITLES = {name: name for name in ("c2", "c4", "c5", "m1")}
_USUAL = {"balanced": MapSettings(BALANCED)}
STEPS = (
    _exercise(
        "graph",
        "deerwester",
        "Found without the word",
        "Keep 2 dimensions, and search for “graph”. Which title without that word scores best?",
        _TITLES,
        {"2 dimensions": MapSettings(RAW, dimensions=2)},
        _without_the_word,
    ),
    _exercise(
        "car",
        "synonyms",
        "Fewer dimensions, better search?",
        f"Search for “car” with all the dimensions, and then with {_FEW}. "
        "Which finds more of the motoring texts?",
        {"all": "All the dimensions", "few": f"Only {_FEW}", "same": "They find as many"},
        {
            "all dimensions": MapSettings(BALANCED),
            f"{_FEW} dimensions": MapSettings(BALANCED, dimensions=_FEW),
        },
        _fewer_dimensions,
    ),
    _exercise(
        "centre",
        "state-of-the-union",
        "A point at the centre",
        f"{quoted(_WILSON)} lies almost at the centre. Click it on the Map page. Why is it there?",
        {
            "average": "It is an average address",
            "hidden": "Most of it is in other kept dimensions",
            "discarded": "Most of it is in discarded dimensions",
        },
        _USUAL,
        _at_the_centre,
        _WILSON,
    ),
    _exercise(
        "lost",
        "state-of-the-union",
        "From place to share",
        _ask_how_much,
        _LOST,
        _USUAL,
        _how_much,
        _LINCOLN,
    ),
    _exercise(
        "raw",
        "state-of-the-union",
        "Is more shown better?",
        "The raw preset's map shows far more than balanced does. Under Compare recipes, "
        "score them by president. Which keeps a president's addresses together better?",
        {"raw": "Raw", "balanced": "Balanced"},
        {"raw": MapSettings(RAW), **_USUAL},
        _better_map,
    ),
    _exercise(
        "smoking",
        "smoking",
        "Counting dimensions",
        "This table has 5 rows and 4 columns. How many dimensions has it when raw, when "
        "demeaned both ways, and when its rows are then scaled to length 1?",
        {"544": "5, 4 and 4", "433": "4, 3 and 3", "434": "4, 3 and 4", "422": "4, 2 and 2"},
        {
            "raw": MapSettings(RAW),
            "demeaned": MapSettings(_CENTRED),
            "then scaled": MapSettings(_RESCALED),
        },
        _ranks,
    ),
    _exercise(
        "survivor",
        "deerwester",
        "The last title standing",
        "Map these titles with the splog preset. Which one keeps a direction?",
        _TITLES,
        {"raw": MapSettings(RAW)},
        _survivor,
    ),
)
