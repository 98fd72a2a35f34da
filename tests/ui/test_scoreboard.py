from tests.ui.driving import Visit


def test_the_best_recipe_is_named_and_one_click_adopts_it():
    visit = Visit("sample=synonyms&preset=raw&part=scores&best-by=latent_agreement", page="compare")
    [use] = [button for button in visit.app.button if button.label.startswith("Use ")]
    best = use.label.removeprefix("Use ")
    assert f"The best by agreement in all kept dimensions is {best}," in visit.text
    use.click()
    assert visit.run().session.settings.preset == best
    assert f"{best} ★ best, in use" in visit.text
    assert not [button for button in visit.app.button if button.label.startswith("Use ")]
