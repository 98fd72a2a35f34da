"""What a student does on each page. Each action is named, and is a function of a seed alone."""

import re

import numpy as np

from splogcore.lessons.course import LESSONS
from splogcore.transform.steps import STEPS

# Chi-square is left out, since some recipes rightly refuse it.
_TOGGLES = [(step.name, name) for step in STEPS for name in step.names if name != "chi-square"]


def generated(seed, documents, word):
    """A table of texts of 100 words, with a group and a year for each."""
    rng = np.random.default_rng(seed)
    words = np.array([f"{word}w{n:x}" for n in range(60 * int(documents**0.5))])
    draws = rng.zipf(1.3, (documents, 100)) % len(words)
    rows = (f"{'ABC'[n % 3]},{1950 + n // 5},{' '.join(words[row])}" for n, row in enumerate(draws))
    return "\n".join(["group,year,text", *rows])


def _toggle(client, rng, steps):
    """Any one step to any other option, so that most recipes are new to the server."""
    step, option = rng.choice([one for one in _TOGGLES if steps.get(one[0]) != one[1]])
    steps[step] = option
    return "Toggle a step", client.trigger(
        "recipe", "clicks", [[client.data("recipe")["heard"] + 1, step, option]]
    )


def _any_of(client, rng, name):
    return client.choose(name, rng.choice(client.options(name)))


def _any_pick(client, rng, name):
    picks = re.findall(r'data-pick="([^"]*)"', client.data(name))
    return client.trigger(name, "picked", rng.choice(picks))


def on_map(client, rng, words):
    steps = {}
    while True:
        draw = rng.random()
        if draw < 0.5:
            yield _toggle(client, rng, steps)
        elif draw < 0.7:
            picked = {"roster": client.data("map")["roster"], "rows": [rng.randrange(50)]}
            yield "Read a point", client.trigger("map", "picked", picked)
        elif draw < 0.8:
            yield "Change the colour", _any_of(client, rng, "setting-colour")
        elif client.find("theme-list") and not client.find("theme-trail"):
            yield "Open a theme", _any_pick(client, rng, "theme-list")
        else:
            yield "Wheel or plane", _any_of(client, rng, "layout-switch")


def on_lessons(client, rng, words):
    names = [name for name, lesson in LESSONS.items() if "umap" not in lesson.title.lower()]
    lesson = LESSONS[rng.choice(names)]
    yield (
        "Open a step",
        client.choose("lesson-menu", f"{[*LESSONS].index(lesson.name) + 1}. {lesson.title}"),
    )
    while True:
        keys = [id.split("-", 2)[-1] for id in client.elements]
        if guesses := [key for key in keys if key.startswith("guess-")]:
            yield "Guess", client.press(rng.choice(guesses))
        for control in (key for key in keys if key.startswith("lesson-control-")):
            yield "Move the control", _any_of(client, rng, control)
        if client.find("lesson-next").disabled:
            yield "Open a step", client.choose("lesson-menu", client.options("lesson-menu")[0])
        else:
            yield "Open a step", client.press("lesson-next")


def on_compare(client, rng, words):
    steps = {}
    yield "Choose a recipe", client.choose("page-right", client.options("page-right")[0])
    while True:
        draw = rng.random()
        if draw < 0.5:
            yield _toggle(client, rng, steps)
        elif draw < 0.7 and client.find("page-left"):
            yield "Choose a recipe", _any_of(client, rng, "page-left")
        else:
            yield "Another comparison", _any_of(client, rng, "page-part")


def on_questions(client, rng, words):
    while True:
        yield "Another question", _any_of(client, rng, "page-part")
        for name in filter(client.find, ("page-term", "page-words")):
            yield "Ask of a word", client.choose(name, rng.choice(words))
        for name in filter(client.find, ("page-period", "page-by", "page-sort")):
            yield "Refine a question", _any_of(client, rng, name)
        if client.find("a-kind"):
            yield (
                "Refine a question",
                client.choose("a-kind", rng.choice(client.options("a-kind")[:2])),
            )


PAGES = {"": on_map, "lessons": on_lessons, "compare": on_compare, "questions": on_questions}
