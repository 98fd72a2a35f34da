import numpy as np
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import splogcore as sc
from splogcore.values.messages import percent


def test_from_the_wheel_to_a_part_of_a_theme_its_typical_texts_and_back(app):
    page, space = app.page, sc.fit(sc.count(corpus := sc.read("sample:synonyms")))
    table, rows = sc.themes(space, 3), page.locator(".splog-themes button")
    wheel = app.open("?sample=synonyms&layout=wheel&themes=3").points()
    app.press("Cross with a column")  # while the ring is still at work
    expect(rows.first).to_contain_text("yes")
    beyond = sc.chance(space, layout="wheel", themes=3)["beyond"][0]
    expect(page.locator("p.chance")).to_contain_text(percent(beyond))
    cells = page.locator(".splog-cross td + td").all_text_contents()
    assert cells == [*map(str, sc.themes(space, 3, by="topic").iloc[:, 2:].to_numpy().ravel())]
    page.keyboard.press("Escape")

    with app.settle().redrawing():
        rows.first.click()
    opened = sc.project(space, themes=3, theme=1)
    radii = np.sort(np.sum(app.points() ** 2, axis=1))
    assert_allclose(radii, np.sort(opened.shown[~opened.is_faint]), atol=1e-6)
    typical = table["examples"][0].split(", ")[0]
    page.locator(".st-key-typical button", has_text=typical).click()
    expect(app.selection).to_contain_text(corpus.texts[corpus.ids.index(typical)])
    app.press("Close")
    with app.redrawing():
        rows.first.click()
    assert "theme=1.1" in page.url
    with app.redrawing():
        app.press("Theme 1")
    with app.redrawing():
        app.press("← All themes")
    assert_allclose(app.points(), wheel)
    with app.redrawing():
        page.get_by_text("Plane", exact=True).click()
    app.flip_showing(sc.project(space))
