"""The links and the answers in docs/teaching.md."""

import re
import shlex
from pathlib import Path

import pytest

import splogcore as sc
from splogcore.lessons.course import LESSONS

TEXT = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
COMMANDS = [shlex.split(line) for line in re.findall(r"^ {7}splog (.*)$", TEXT, re.MULTILINE)]


def test_the_table_names_every_step():
    for number, lesson in enumerate(LESSONS.values(), 1):
        steps = ", ".join(f"`{step.name}`" for step in lesson.steps)
        assert f"| {number}. {lesson.title} | `{lesson.name}` | {steps} |" in TEXT


def test_the_answers_are_what_the_commands_give(table, addresses):
    graph, car, _, compared, smoking, vanished = COMMANDS
    assert table(*graph).set_index("id").similarity["m1"] == pytest.approx(0.999, abs=5e-4)
    found = table(*car).id
    topics = table("read", "sample:synonyms").set_index("id").topic
    assert (found[0], set(topics[found[:8]])) == ("empty tank", {"motoring"})
    assert list(table(*compared).map_agreement.round(2)) == [0.23, 0.45]
    assert len(table(*smoking)) == 3
    assert list(table(*vanished).query("shown > 0").id) == ["c4"]
    shares = sc.project(sc.fit(addresses.counts())).to_frame().set_index("id")
    assert round(shares.shown["1917 Wilson"], 3) == 0.003
    assert round(shares.hidden["1917 Wilson"], 2) == 0.98
    assert list(shares.loc["1863 Lincoln", ["x", "y"]].astype(float).abs().round(3)) == [
        0.204,
        0.043,
    ]
