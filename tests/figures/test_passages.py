import pytest

from splogcore.figures.passages import excerpt


@pytest.mark.parametrize("before", [0, 1_900, 1_945, 1_950, 2_040, 7_890, 7_900, 60_000])
def test_an_excerpt_shows_the_first_whole_use_wherever_it_lies(before):
    text = ("postwar warm " * 5_000)[:before].rpartition(" ")[0] + " first war then war, and more"
    assert 'first <mark class="shown">war</mark> then' in excerpt(text, {"war": "shown"}, None)


def test_an_excerpt_without_the_terms_is_the_start():
    assert excerpt("Once " + "warm " * 9_000, {"war": "shown"}, None).startswith("Once warm")
