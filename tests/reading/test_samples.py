import numpy as np
import pytest

import splogcore as sc
from splogcore.reading.samples import samples


@pytest.mark.parametrize("name", samples())
def test_each_sample_maps_under_its_own_settings(name):
    sample, corpus = samples()[name], sc.read(f"sample:{name}")
    view = sc.project(sc.fit(sc.count(corpus), sc.Recipe.preset(sample.preset), dimensions=3))
    assert len(set(view.ids)) == len(corpus)
    assert np.all(view.shown > 0)
    assert sample.credit
    assert not sample.colour or sample.colour in corpus.metadata


def test_the_addresses_form_an_arch_through_time():
    corpus = sc.read("sample:state-of-the-union")
    assert len(corpus) == 237
    assert {"year", "president", "party"} <= set(corpus.metadata)
    flip = samples()["state-of-the-union"].flip
    x, y = sc.project(sc.fit(sc.count(corpus)), flip=flip).xy.T
    year = corpus.metadata["year"].to_numpy(float)
    assert np.corrcoef(x, year)[0, 1] > 0.85
    assert (
        y[(year > 1900) & (year < 1970)].mean()
        > 0
        > max(y[year < 1850].max(), y[year > 1995].max())
    )


def test_the_paragraphs_are_too_many_for_a_plane_and_lead_back_to_their_addresses():
    corpus = sc.read("sample:state-of-the-union-paragraphs")
    assert len(corpus) == len(set(corpus.texts)) == 4839
    assert corpus.metadata["year"].min() == 1901
    assert min(len(text.split()) for text in corpus.texts) == 150
    assert not any("[laughter]" in text.lower() for text in corpus.texts)
    assert sc.fit(sc.count(corpus), dimensions=2).shares.sum() < 0.05
    every = sc.read("sample:state-of-the-union", split="paragraphs")
    assert corpus.texts[100].startswith(every.texts[every.ids.index(corpus.ids[100])])


def test_our_own_text_is_marked():
    assert "Model-written" in samples()["synonyms"].credit


def test_an_unknown_sample_lists_the_known_ones():
    with pytest.raises(sc.SplogError, match="deerwester, smoking"):
        sc.read("sample:nothing")
