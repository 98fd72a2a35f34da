"""The real English model, which is downloaded once, and who may ask for a model."""

import os
import re
import subprocess
import sys
from concurrent.futures import CancelledError

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import splogcore as sc
from splogcore.analysis.best_sentences import best_sentences
from splogcore.analysis.search import typed_query
from splogcore.embedding import models, permission
from splogcore.embedding.encoder import encoder_for
from splogcore.export.methods import methods_paragraph
from splogcore.export.reproducing import shell_command
from splogcore.export.subsets import subset_writer
from splogcore.figures.corpus_charts import recall_plot
from splogcore.reading.judgements import Judged
from splogcore.runtime.files import HOME, in_memory
from splogcore.runtime.progress import reporting_to
from splogcore.settings.declared import Settings
from splogcore.study.scoring import retrieval_scores
from splogcore.study.sources import source_of
from splogcore.values.vectors import NoModelError

FRAME = pd.read_csv(HOME / "data" / "requests.csv")
TEXTS = list(FRAME["text"])


@pytest.fixture
def files():
    permission.ask_for(models.ENGLISH)
    try:
        return models.files_of(models.ENGLISH)
    except NoModelError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.fixture
def study(files):
    return sc.Study(FRAME, model="default")


@pytest.fixture
def no_hub(monkeypatch):
    """Nothing was ever downloaded, and the network is down. Lists what was asked of it."""
    asked = []

    def refuse(name, *_, **__):
        asked.append(name)
        raise ConnectionError

    monkeypatch.setattr(models._hub(), "try_to_load_from_cache", lambda *_: None)
    for name in ("list_repo_files", "hf_hub_download"):
        monkeypatch.setattr(models._hub(), name, refuse)
    return asked


class Counting:
    """A stand-in for a model, which lists the texts that it is given."""

    def __init__(self):
        self.texts = []

    def __call__(self, texts):
        self.texts += texts
        return [[len(text), text.count("e"), text.count("a") - 2] for text in texts]


def test_the_samples_vectors_are_this_models(files):
    assert_allclose(encoder_for(files)(TEXTS), np.load(HOME / "data" / "requests.npy"), atol=2e-4)


def test_a_vector_depends_on_no_other_text(files):
    encoder = encoder_for(files)
    together = encoder(TEXTS[:40])
    assert_allclose(encoder(TEXTS[39::-1])[::-1], together, atol=1e-6)
    assert_allclose(np.vstack([encoder([text]) for text in TEXTS[:5]]), together[:5], atol=1e-6)


def test_the_end_of_a_long_text_counts_as_its_start_does(files):
    rain, tax = "It rained on the hills all day. " * 70, "The tax on income rose again now. " * 70
    whole, start, end = encoder_for(files)([rain + tax, rain, tax])
    assert min(whole @ start, whole @ end) > start @ end + 0.3


def test_themes_and_search_go_by_meaning(study):
    table = study.changed(themes=6).view().to_frame()
    assert pd.crosstab(table["theme"], table["topic"]).max(axis=1).sum() > 0.85 * len(table)
    found = study.search("hungry supper", 5)
    assert set(FRAME.loc[found.index, "topic"]) == {"food"}
    assert not found.attrs["notices"]
    assert models.ENGLISH in methods_paragraph(study)
    again = sc.fold_in(study.space(), TEXTS[:9]).documents.scores
    assert_allclose(again, study.space().documents.scores[:9], atol=1e-6)


def test_the_ring_embeds_the_same_words_dealt_into_texts_of_the_same_lengths(monkeypatch):
    monkeypatch.setattr("splogcore.analysis.chance._ENOUGH_POINTS", 1)
    texts = [" ".join(re.findall("[a-z]+", text.lower())) for text in TEXTS]
    study = sc.Study(texts, model=(model := Counting()))
    study.view()
    real = model.texts.copy()
    assert 0 < study.chance()["ring"].item() < 1
    dealt = model.texts[len(real) :]
    assert sorted(" ".join(dealt).split()) == sorted(" ".join(real).split())
    assert sorted(text.count(" ") for text in dealt) == sorted(text.count(" ") for text in real)
    assert not {*dealt} & {*real}


def test_an_excerpt_is_the_sentence_that_matches_best(files):
    texts = [
        "We care for our economic and political health. Roads matter. Health insurance for all!",
        "Insurance of ships is dear. The harbour is deep. Doctors and hospitals cost too much.",
        "Roads and ships carry our trade.",
    ]
    for model, second in ((None, "Insurance of ships"), ("default", "Doctors")):
        space = sc.Study(texts, model=model).space()
        query = typed_query(space, "health insurance" if not model else "medical care")[0]
        best = best_sentences(space, query, np.arange(2))
        assert best[1].startswith(second)
        assert model or best[0] == "Health insurance for all!"


def test_evaluate_gains_two_rows(files, write, table):
    queries = write("q.csv", "id,text\nq,we are hungry\n")
    pairs = "".join(f"q,{row + 1}\n" for row in FRAME.index[FRAME["topic"] == "food"])
    judged = "--queries", queries, "--qrels", write("r.csv", f"query_id,doc_id\n{pairs}")
    scores = table("evaluate", HOME / "data" / "requests.csv", "--model", "default", *judged)
    assert list(scores["method"]) == ["words", "lsa", "vectors", "both"]
    assert list(scores["mean_average_precision"] > 0.5) == [False, False, True, True]


def test_the_retrieval_verdict_and_chart_include_the_model(study):
    food = tuple(study.corpus().to_frame().query("topic == 'food'")["id"])
    result = retrieval_scores(study, Judged(("q",), ("we are hungry",), (food,), ()))
    assert result.verdict.endswith("words and vectors does better on 1, word matching on 0.")
    assert [one.name for one in recall_plot(result).layers[2:4]] == ["Vectors", "Both"]


def test_a_question_about_words_needs_no_model(no_hub, table):
    found = table("contrast", "sample:synonyms", "--model", "default", "--a", "topic=rivers")
    assert (found["term"][0], no_hub) == ("water", [])


def test_a_project_opens_with_no_model_and_no_network(study, tmp_path, request):
    expected = study.view().xy
    study.save(path := tmp_path / "work.splog")
    part = study.changed(where="topic=food")
    (tmp_path / "part.splog").write_bytes(in_memory(subset_writer(part)))
    permission._asked_for.clear()
    asked = request.getfixturevalue("no_hub")
    saved = sc.Study(path)
    assert_array_equal(saved.view().xy, expected)
    assert "by words alone" in saved.search("taxi").attrs["notices"][0]
    assert "No chance ring" in " ".join(saved.picture().notices)
    assert sc.Study(tmp_path / "part.splog").source.embedded.size(models.ENGLISH) == 24
    with pytest.raises(NoModelError, match="only if you ask"):
        saved.changed(split=3).view()
    assert not asked


def test_a_folder_is_a_model_and_its_path_is_not_saved(files, tmp_path):
    study = sc.Study(TEXTS[::6], model=files.folder)
    assert_array_equal(study.counts().vectors.rows, encoder_for(files)(TEXTS[::6]))
    study.save(tmp_path / "work.splog")
    saved = sc.Study(tmp_path / "work.splog")
    assert os.sep not in saved.settings.model
    assert_array_equal(saved.view().xy, study.view().xy)


def test_the_commands_code_names_the_model(files):
    study = sc.Study(HOME / "data" / "requests.csv", model="default", features="vectors")
    assert "--model default" in shell_command(study, "p.splog").text


def test_each_cleaned_text_is_embedded_once():
    model, frame = Counting(), FRAME.assign(text=FRAME["text"] + " https://example.org/a")
    study = sc.Study(
        pd.concat([frame, frame[:9]], ignore_index=True), model=model, where="topic!=food"
    )
    study.view()
    for changes in ({"demean": "none"}, {"features": "vectors"}, {"where": ()}, {"stem": True}):
        study.changed(**changes).view()
    assert sorted(model.texts) == sorted(TEXTS)


def test_what_was_embedded_before_cancelling_is_kept():
    def cancel(stage, done):
        if stage.startswith("Embedding") and done > 0:
            raise CancelledError

    model, texts = Counting(), [f"{text} {n}" * 8 for n in range(3) for text in TEXTS]
    study = sc.Study(texts, model=model, copies="each")
    with pytest.raises(CancelledError), reporting_to(cancel):
        study.view()
    assert 0 < len(model.texts) < len(texts)
    study.view()
    assert len(model.texts) == len(texts)


def test_embedding_is_held_to_the_budget(monkeypatch):
    study = sc.Study(TEXTS, model=(model := Counting()))
    study.word_counts()
    monkeypatch.setattr("splogcore.runtime.memory.room", lambda: 200_000)
    with pytest.raises(sc.SplogError, match="Embedding 144 texts"):
        study.view()
    assert not model.texts


def test_a_function_that_gives_nonsense_is_refused():
    for wrong in (lambda texts: [[1, 2]], lambda texts: np.full((len(texts), 3), np.nan)):
        with pytest.raises(sc.SplogError, match="The result of function <lambda>"):
            sc.Study(TEXTS, model=wrong).view()


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (TEXTS, models.ENGLISH),
        (["python pandas merge error", "install linux kernel module"], models.ENGLISH),
        (["Das Zimmer ist viel zu kalt.", "Wo ist der Bahnhof, bitte?"], models.MULTILINGUAL),
        (["Chumba ni baridi sana", "Nataka teksi kesho asubuhi"], models.MULTILINGUAL),
        (["房间太冷了", "请叫一辆出租车"], models.MULTILINGUAL),
        (
            TEXTS + ["Il fait trop froid dans la chambre et je ne dors pas."] * 9,
            models.MULTILINGUAL,
        ),
    ],
)
def test_the_default_is_english_only_for_english(texts, expected):
    assert sc.Study(texts, model="default").model() == expected


def test_a_setting_alone_fetches_nothing_and_opens_no_folder(files, request):
    folder, asked = str(files.folder), request.getfixturevalue("no_hub")
    permission._asked_for.clear()
    for name in ("default", "someone/else", folder):
        with pytest.raises(NoModelError):
            sc.Study.of(source_of(TEXTS), Settings(model=name)).view()
    assert not asked
    with pytest.raises(NoModelError, match=r"could not be downloaded.*words can still"):
        sc.Study(TEXTS, model="someone/else").view()
    assert asked == ["someone/else"]


def test_a_shared_server_has_only_the_model_that_it_started_with(files):
    permission._asked_for.clear()
    permission.close()
    with pytest.raises(NoModelError, match="among those of this server"):
        sc.Study(TEXTS, model=models.ENGLISH).view()


def test_with_no_runtime_it_says_so(monkeypatch):
    monkeypatch.setattr(models, "find_spec", lambda name: None)
    with pytest.raises(NoModelError, match="not built for this computer"):
        sc.Study(TEXTS, model="default").view()


def test_the_libraries_are_told_not_to_report_before_they_load(files):
    code = """
import os, sys
import splogcore as sc
names = {"onnxruntime": "ORT_DISABLE_TELEMETRY", "huggingface_hub": "HF_HUB_DISABLE_TELEMETRY"}
def watch(event, details):
    if event == "import" and details[0].split(".")[0] in names:
        assert os.environ.get(names[details[0].split(".")[0]]) == "1"
    assert event not in ("socket.connect", "socket.getaddrinfo")
sys.addaudithook(watch)
sc.Study("sample:synonyms", model="default").view()
assert names.keys() <= sys.modules.keys() and "torch" not in sys.modules
"""
    plain = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    subprocess.run([sys.executable, "-c", code], env=plain, check=True)
