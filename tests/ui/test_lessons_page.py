"""A step is prepared once for a corpus, and never shown for another."""

from splogcore.lessons import lesson
from splogcore.reading.parts import File
from tests.ui.driving import Visit

LINK = {"lesson-step": "map", "control": "terms", "guess": "skip", "mine": "1"}


def pets(name):
    rows = (f"{name}{n},{f'{name} ' * n}{'dog eel ' * (n % 3)}owl" for n in range(1, 9))
    return [File("pets.csv", "\n".join(["id,text", *rows]).encode())]


def test_visitors_share_a_samples_figure_but_never_an_uploads(monkeypatch):
    drawn, scene = [], lesson.chart_scene
    monkeypatch.setattr(lesson, "chart_scene", lambda *a: drawn.append(a) or scene(*a))
    first = Visit(LINK | {"sample": "synonyms", "stem": "1"}, page="lessons")
    second = first.elsewhere("lessons")
    assert (len(drawn), second.text) == (1, first.text)

    first.run(files=pets("ferret"))
    second.run(files=pets("gerbil"))
    assert [("ferret" in one.text, "gerbil" in one.text) for one in (first, second)] == [
        (True, False),
        (False, True),
    ]
