"""Every lesson runs to its end on every sample, or says why it cannot."""

import json
import re

import numpy as np
import pytest

import splogcore as sc
from splogcore.figures.screen_charts import chart_scene
from splogcore.lessons.course import LESSONS
from splogcore.lessons.lesson import UnsuitedError
from splogcore.reading.in_memory import as_corpus
from splogcore.reading.samples import samples
from tests.lessons.corpora import lesson_corpus

STEPS = {f"{lesson.name}/{step.name}": step for lesson in LESSONS.values() for step in lesson.steps}
WHEEL = {name for name in STEPS if name.startswith("wheel/")}
# The two large samples are of one kind, and slow, so each takes the steps that the other does not.
TAKEN = {"state-of-the-union-passages": set(STEPS) - WHEEL, LESSONS["wheel"].sample: WHEEL}
NEEDS_TEXT = {name for name in STEPS if name.startswith("vowels/")}
NEEDS_VECTORS = {"vectors/mean", "vectors/length"}
NEEDS_TWENTY = {"scales/spread", "umap/near", "umap/far", "umap/radius"} | WHEEL
UNSUITED = {
    "requests": {"wheel/chance"},
    "deerwester": NEEDS_TEXT | NEEDS_TWENTY,
    "smoking": NEEDS_TEXT | NEEDS_TWENTY | {"matrix/query", "shadow/renormalize", "scales/zipf"},
}
# On its own sample. Links hold these names, so the list also guards them. UMAP is not run here.
ANSWERS = """
    matrix/count=most matrix/rebuild=positive matrix/map=half matrix/query=some
    shadow/sphere=quarter,loose shadow/crowd=centre shadow/text=little shadow/root=average,loose
    shadow/renormalize=less,holds size/paste=four size/l1=weak size/l2=none,loose
    demeaning/axis=mean demeaning/free=zero,loose demeaning/rank=one,holds
    demeaning/poisson=same,wrong afterwards/means=terms,loose afterwards/rank=stays,wrong
    afterwards/say=half splog/bits=negative,holds splog/sparse=same,holds splog/price=most,loose
    splog/vanish=most scales/zipf=ten,holds scales/undo=rank,loose scales/means=harmonic,holds
    scales/spread=log,holds scales/bursts=more,not-here angles/chord=never,holds
    angles/turn=euclidean,holds angles/ica=none,loose angles/sigmoid=even,holds
    vowels/neighbours=consonant vowels/rank=clean,holds vowels/log=space,holds
    vowels/reciprocal=mixed,loose wheel/planes=several wheel/neighbours=few wheel/count=rises
    wheel/chance=frail vectors/mean=better,holds vectors/length=shrinks
"""


def take(step, data, every_value):
    choices = step.control.choices(data)
    resting = {step.control.resting_place(data, has_guessed) for has_guessed in (False, True)}
    assert resting <= set(choices)
    words = [step.ask(data)]
    for value in sorted(choices if every_value else resting):
        figure = step.illustration(data, value)
        assert json.loads(chart_scene(figure.charts, spoilers=True))["charts"]
        words += [figure.caption, figure.spoiler]
    conclusion = step.conclusion(data)
    assert conclusion.answer in step.guesses
    words += [*conclusion.paragraphs, conclusion.claim.text if conclusion.claim else ""]
    assert not re.search(r"\b(nan|inf|None)\b|[{}]", " ".join(words))
    return conclusion


def unsuited_steps(data, every_value, refusal=UnsuitedError, names=STEPS):
    refused = set()
    for name in sorted(names):
        try:
            take(STEPS[name], data, every_value)
        except refusal:
            refused.add(name)
    return refused


@pytest.mark.parametrize("sample", samples())
def test_every_step_runs_on_every_sample_or_says_why_not(data_of, sample):
    # The smoking table refuses one setting, IDF, and the passages would be slow.
    every_value = sample not in ("smoking", "state-of-the-union-passages")
    refused = unsuited_steps(data_of(sample), every_value, names=TAKEN.get(sample, STEPS))
    lacking = NEEDS_VECTORS & {*TAKEN.get(sample, STEPS)} if sample != "requests" else set()
    assert refused == UNSUITED.get(sample, set()) | lacking


def test_each_lesson_makes_its_point_on_its_own_sample(data_of):
    told = []
    for lesson in (lesson for lesson in LESSONS.values() if lesson.name != "umap"):
        for step in lesson.steps:
            answer, _, claim, _ = step.conclusion(data_of(step.sample or lesson.sample))
            verdict = f",{claim.verdict.replace(' ', '-')}" if claim else ""
            told.append(f"{lesson.name}/{step.name}={answer}{verdict}")
    assert told == ANSWERS.split()


def test_another_corpus_gets_its_own_conclusion(addresses, data_of):
    vanish = STEPS["splog/vanish"].conclusion(addresses)
    assert vanish.answer == "none"
    assert f"erases 0 of the {len(addresses.corpus)} documents" in vanish.paragraphs[0]
    reciprocal = STEPS["vowels/reciprocal"].conclusion(data_of("synonyms"))
    assert (reciprocal.answer, reciprocal.claim.verdict) == ("clean", "not here")


def test_a_spoiler_is_not_sent_before_the_guess(addresses):
    charts = STEPS["scales/bursts"].illustration(addresses, "mexico").charts
    assert "Katz" in chart_scene(charts, spoilers=True)
    assert "Katz" not in chart_scene(charts, spoilers=False)


def test_a_large_corpus_is_drawn_in_part_and_says_so(data_of):
    figure = STEPS["shadow/text"].illustration(data_of("state-of-the-union-passages"), "all")
    sphere, disc = json.loads(chart_scene(figure.charts, spoilers=True))["charts"]
    assert f"({len(sphere['xyz'])} of " in sphere["title"]
    assert len(disc["layers"][0]["xy"]) == len(disc["layers"][0]["colour_by"]["groups"]) == 1200


RANDOM = np.random.default_rng(0)
AWKWARD = {
    "two documents": ["red fish blue fish", "one fish two fish"],
    "identical": ["the cat sat on a cat mat"] * 25,
    "two texts, repeated": ["cat cat dog bird", "dog fish fish eel"] * 12,
    "nothing shared": np.eye(24),
    "all ones": np.ones((22, 12)),
    "ones and zeros": RANDOM.random((30, 14)).round(),
    "fractions": RANDOM.random((25, 12)) * (RANDOM.random((25, 12)) < 0.6) / 10,
    "an unused term": RANDOM.poisson(2, (21, 5)) * [1, 1, 0, 1, 1],
    "three by three": np.array([[2, 1, 0], [0, 1, 3], [1, 0, 1]]),
    "huge counts": RANDOM.poisson(1, (22, 11)) * 10**7,
    "Chinese": ["我们 喜欢 读书 读书", "他们 喜欢 音乐", "我们 学习 音乐 历史", "历史 读书 学习"],
}


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_corpus_gets_a_result_or_a_reason(name):
    data = lesson_corpus(as_corpus(AWKWARD[name]))
    refused = unsuited_steps(data, every_value=True, refusal=sc.SplogError)
    assert ("matrix/count" in refused) == (name == "two documents")
