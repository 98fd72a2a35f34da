"""The table of lessons in docs/teaching.md."""

from pathlib import Path

from splogcore.lessons.course import LESSONS

TEXT = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")


def test_the_table_names_every_step():
    for number, lesson in enumerate(LESSONS.values(), 1):
        steps = ", ".join(f"`{step.name}`" for step in lesson.steps)
        assert f"| {number}. {lesson.title} | `{lesson.name}` | {steps} |" in TEXT
