"""Vectors that a person brings, against a dense calculation."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.analysis.words import shown_by_words
from splogcore.export.methods import methods_paragraph
from splogcore.export.subsets import subset_writer
from splogcore.findings.found import Findings
from splogcore.findings.history import Snapshot
from splogcore.findings.pins import Exhibit, Pin
from splogcore.reading.parts import File
from splogcore.runtime.files import HOME, in_memory
from splogcore.settings.declared import Settings
from splogcore.sklearn import SplogLSA
from splogcore.ui.serving.visitors import StudyFile
from splogcore.ui.session import projects
from splogcore.ui.shared.intake import Arrival
from tests.themes import WORDS
from tests.ui.driving import ReadingVisit

FRAME = pd.read_csv(HOME / "data" / "requests.csv")
VECTORS = np.load(HOME / "data" / "requests.npy").astype(float)
SHARES = ["shown", "hidden", "discarded"]


def unit(rows):
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / np.where(lengths > 1e-12, lengths, 1)


def dense(study, vectors, features):
    """The matrix A, made without any of the code for vectors."""
    of_words = study.changed(features="words").space()
    words = np.zeros((len(vectors), len(of_words.terms.ids)))
    words[of_words.roster.rows] = of_words.matrix.dense()
    embedded = unit(unit(vectors) - unit(vectors).mean(axis=0))
    both = np.hstack([unit(words), embedded]) / 2**0.5
    return {"words": words[of_words.roster.rows], "vectors": embedded, "both": both}[features]


def shown_of(matrix):
    plane = np.linalg.svd(matrix, full_matrices=False)[2][:2]
    return np.sum((unit(matrix) @ plane.T) ** 2, axis=1)


def generated(documents, words, width):
    rng = np.random.default_rng(0)
    topics = rng.integers(5, size=documents)
    names = np.array(
        [f"{a}{b}{c}x" for a in "bcdfghjklmnp" for b in "aeiouy" for c in "bdfgklmnprstvz"]
    )
    picks = (rng.zipf(1.3, (documents, 6)) + 50 * topics[:, None]) % words
    vectors = rng.normal(size=(5, width))[topics] * np.arange(1, 6)[topics, None] / 5
    return list(map(" ".join, names[picks])), vectors + rng.normal(0.2, 1, (documents, width))


@pytest.mark.parametrize("features", ["words", "vectors", "both"])
@pytest.mark.parametrize("size", [None, (30, 20, 6), (300, 900, 400), (1_500, 1_000, 500)])
def test_shown_equals_a_dense_calculation_by_every_solver(features, size):
    texts, vectors = generated(*size) if size else (list(FRAME["text"]), VECTORS)
    study = sc.Study(texts, vectors=vectors, features=features, min_docs=1, dimensions=10)
    view, matrix = study.view(), dense(study, vectors, features)
    assert_allclose(view.shown, shown_of(matrix), atol=1e-5)
    assert_allclose(view.shown + view.hidden + view.discarded, 1)
    assert_allclose(
        study.space().shares, (np.linalg.svd(matrix)[1] ** 2 / np.sum(matrix**2))[:10], rtol=1e-4
    )


@pytest.mark.parametrize("features", ["vectors", "both"])
def test_a_fitted_text_lands_on_itself_and_the_order_of_rows_is_nothing(features):
    study = sc.Study(FRAME, vectors=VECTORS, features=features, layout="wheel")
    again = sc.fold_in(study.space(), list(FRAME["text"]), VECTORS)
    assert_allclose(again.documents.scores, study.space().documents.scores, atol=1e-10)
    order = np.random.default_rng(0).permutation(len(FRAME))
    other = sc.Study(FRAME.iloc[order], vectors=VECTORS[order], features=features, layout="wheel")
    ours, theirs = study.view().to_frame(), other.view().to_frame().sort_index()
    assert_allclose(ours[["x", "y"]], theirs[["x", "y"]], atol=1e-7)
    assert ours["theme"].equals(theirs["theme"])


def test_a_text_with_no_terms_has_only_its_vector():
    study = sc.Study(FRAME, vectors=VECTORS)
    bare = sorted({*range(len(FRAME))} - {*study.word_counts().roster.rows})
    assert bare
    view = study.view()
    assert view.to_frame()["shown"].notna().all()
    assert shown_by_words(study.space(), view, bare[0]) == 0
    assert shown_by_words(study.space(), view, int(study.counts().totals.argmax())) > 0


def test_held_out_vectors_move_nothing():
    held = sc.Study(FRAME, vectors=VECTORS, hold_out="topic=noise").view().to_frame()
    rest = (FRAME["topic"] != "noise").to_numpy()
    alone = sc.Study(FRAME[rest], vectors=VECTORS[rest]).view().to_frame()
    assert_allclose(held[rest][SHARES], alone[SHARES], atol=1e-9)
    assert held[~rest]["shown"].gt(0).all()


def test_only_length_and_demeaning_act_on_vectors():
    stretched = VECTORS * np.arange(1, len(VECTORS) + 1)[:, None]
    study = sc.Study(FRAME, vectors=stretched, features="vectors")
    assert_allclose(
        study.changed(distortion="rank", weight="none").view().xy, study.view().xy, atol=1e-9
    )
    assert_allclose(study.changed(demean="none").view().shown, shown_of(unit(VECTORS)), atol=1e-9)
    assert_allclose(study.changed(preset="raw").view().shown, shown_of(stretched), atol=1e-9)


@pytest.mark.parametrize("features", ["vectors", "both"])
def test_everything_can_be_asked_of_vectors(features, tmp_path):
    frame = FRAME.assign(year=2000 + np.arange(len(FRAME)) // 8)
    study = sc.Study(frame, vectors=VECTORS, features=features, themes=6)
    assert "wifi" in " ".join(study.themes()["words"])
    assert study.attribute("topic", summary=True)["balanced_accuracy"].item() > 0.9
    assert study.cross("theme", "topic")["documents"].sum() > 0.9 * len(frame)
    assert len(study.contrast("theme=1"))
    assert len(study.trend("year", by="theme"))
    assert "code" in study.diagnose()
    found = study.search("taxi airport")
    assert frame.loc[found.index[0], "topic"] == "transport"
    assert "by words alone" in found.attrs["notices"][0]
    turns = {"toward": "1", "separate": "topic", "rotate": "varimax", "x_words": "taxi / bill"}
    for name, value in (turns | {"look_past": "topic", "theme": "1", "points": "terms"}).items():
        view = study.changed(**{name: value}).view()
        assert np.hypot(*view.xy.T).max() <= 1 + 1e-9
    with pytest.raises(sc.SplogError, match="would have no vectors"):
        study.chance()
    assert "a vector of 384 numbers" in methods_paragraph(study)
    study.save(tmp_path / "map.svg")
    sc.save_report(study, tmp_path / "report.html")


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Twelve texts, the third of them empty, with their vectors in every form."""
    monkeypatch.chdir(tmp_path)
    frame = FRAME[::12].assign(id=list("abcdefghijkl"))[["id", "text"]].reset_index(drop=True)
    frame.loc[2, "text"] = ""
    rows = VECTORS[::12, :16]
    frame.to_csv("texts.csv", index=False)
    np.save("v.npy", rows)
    table = pd.DataFrame(rows, index=frame["id"])[::-1]
    table.to_csv("v.csv")
    table.to_csv("bare.tsv", sep="\t", header=False)
    table.to_csv("european.csv", sep=";", decimal=",")
    with_lists = frame.assign(Embedding=rows.tolist())
    with_lists.to_csv("lists.csv", index=False)
    with_lists.to_json("lists.jsonl", orient="records", lines=True, double_precision=15)
    with_lists[["id", "Embedding"]].to_csv("only.csv", index=False)
    return frame, rows, table


@pytest.mark.parametrize(
    "given",
    [
        "texts.csv --vectors v.npy",
        "texts.csv --vectors v.csv",
        "texts.csv --vectors bare.tsv",
        "texts.csv --vectors european.csv",
        "lists.csv --vectors embedding",
        "lists.jsonl --vectors Embedding",
        "texts.csv --vectors only.csv",
    ],
)
def test_every_form_of_vectors_gives_one_map(files, table, given):
    found = table("map", *given.split(), "--features", "vectors")
    rows = unit(np.delete(files[1], 2, axis=0))
    assert list(found["id"]) == list("abdefghijkl")
    assert_allclose(found["shown"], shown_of(unit(rows - rows.mean(axis=0))), atol=1e-9)
    assert "Embedding" not in found


def test_an_array_lines_up_with_blank_rows_and_with_a_files_lines(files, table):
    frame, rows, _ = files
    expected = table("map", "texts.csv", "--vectors", "v.npy")["shown"]
    frame[["text"]].to_csv("one.csv", index=False)
    lines = frame.to_csv(index=False).splitlines()
    Path("gaps.csv").write_text("\n".join(["A title", "", *lines[:6], "", *lines[6:], "", ""]))
    Path("lines.txt").write_text("\n".join(filter(None, frame["text"])))
    np.save("lines.npy", np.delete(rows, 2, axis=0))
    for texts, array in (("one.csv", "v"), ("gaps.csv", "v"), ("lines.txt", "lines")):
        assert_allclose(table("map", texts, "--vectors", f"{array}.npy")["shown"], expected)


def test_added_documents_bring_the_vectors_of_their_column(files):
    old, new = (
        pd.read_csv("lists.csv")[part].to_csv(index=False) for part in (slice(8), slice(8, None))
    )
    visit = ReadingVisit("sample=smoking", files=[File("a.csv", old.encode())]).change(
        vectors="Embedding"
    )
    before = visit.session.study.view().shown
    after = visit.run(more=Arrival([File("b.csv", new.encode())])).session.study
    assert after.counts().vectors.rows.any(axis=1).tolist() == [True] * 11
    assert_allclose(after.view().shown[:7], before, atol=1e-9)


def test_vectors_need_no_text(files, table):
    rows = unit(files[1])
    found = table("map", "only.csv", "--vectors", "Embedding", "--layout", "plane")
    assert_allclose(found["shown"], shown_of(unit(rows - rows.mean(axis=0))), atol=1e-9)
    assert len(table("themes", "only.csv", "--vectors", "Embedding")) > 1


def test_a_frame_takes_an_array_or_a_column_of_arrays(files):
    frame, rows, _ = files
    by_array = sc.Study(frame, vectors=rows).view().to_frame()
    by_column = sc.Study(frame.assign(e=list(rows)), vectors="e").view().to_frame()
    assert by_array["shown"].isna().tolist() == [n == 2 for n in range(12)]
    assert_allclose(by_array[SHARES], by_column[SHARES], atol=1e-9)
    assert_allclose(
        sc.Study(frame).changed(vectors=rows).view().to_frame()[SHARES], by_array[SHARES]
    )


def test_bad_vectors_are_refused_by_name(files, splog):
    _, rows, table = files
    np.save("short.npy", rows[1:])
    np.save("nan.npy", np.where(np.arange(12)[:, None] == 4, np.nan, rows))
    np.save("objects.npy", np.array([{"a": 1}] * 12), allow_pickle=True)
    table.rename(index={"a": "zebra"}).to_csv("unknown.csv")
    table.drop("b").to_csv("lacking.csv")
    table.mask(table == table.loc["d", 3]).to_csv("blank.csv")
    faults = {
        "short.npy": "11 vectors for 12 texts",
        "nan.npy": "the vector of e holds NaN",
        "objects.npy": "not an array of numbers",
        "unknown.csv": "no document has: zebra",
        "lacking.csv": "no vector for 1 document: b",
        "blank.csv": "the vector of d is not a list of 16 numbers",
        "nowhere": "no file or column",
    }
    for name, fault in faults.items():
        result = splog("map", "texts.csv", "--vectors", name)
        assert (result.exit_code, name in result.stderr, fault in result.stderr) == (
            2,
            True,
            True,
        ), result.stderr
    assert "no vectors to fit" in splog("map", "texts.csv", "--features", "both").stderr
    assert (
        "whole documents" in splog("map", "texts.csv", "--vectors", "v.npy", "--split", "3").stderr
    )


def test_a_project_keeps_the_vectors_and_a_subset_only_its_own(tmp_path):
    study = sc.Study(FRAME, vectors=VECTORS, where="topic!=noise")
    study.save(tmp_path / "whole.splog")
    (tmp_path / "part.splog").write_bytes(in_memory(subset_writer(study)))
    for name, kept in (("whole", 144), ("part", 120)):
        saved = sc.Study(tmp_path / f"{name}.splog")
        assert len(saved.corpus().vectors.keys) == kept
        assert_allclose(saved.view().xy, study.view().xy, atol=1e-12)


def test_a_matrix_may_be_negative_under_a_recipe_that_needs_no_counts():
    centred = VECTORS - VECTORS.mean(axis=0)
    space = sc.fit(VECTORS, sc.Recipe(demean="terms"))
    assert_allclose(sc.project(space).shown, shown_of(centred), atol=1e-9)
    assert len(sc.themes(space, 6)) >= 6
    usual = unit(unit(VECTORS) - unit(VECTORS).mean(axis=0))
    assert_allclose(sc.project(sc.fit(VECTORS)).shown, shown_of(usual), atol=1e-9)
    scores = SplogLSA(5, preset="raw", demean="terms").fit_transform(VECTORS)
    assert_allclose(np.linalg.norm(scores, axis=0), np.linalg.svd(centred)[1][:5])
    with pytest.raises(sc.SplogError, match="distortion log needs counts"):
        sc.fit(VECTORS, sc.Recipe(distortion="log"))


def own_rows(study):
    corpus = study.corpus()
    return corpus.vectors.of(corpus.ids)


def test_an_array_is_not_paired_with_files_in_another_order_than_was_given(write):
    first, second = (
        write(name, part.to_csv(index=False))
        for name, part in (("a.csv", FRAME[:20]), ("b.csv", FRAME[20:]))
    )
    assert_allclose(own_rows(sc.Study([str(first), str(second)], vectors=VECTORS)), VECTORS)
    assert_allclose(own_rows(sc.Study(first.parent, vectors=VECTORS)), VECTORS)
    with pytest.raises(sc.SplogError, match=r"another order than they were given: a\.csv, b"):
        sc.Study([second, first], vectors=VECTORS)


@pytest.mark.parametrize("cell", [None, lambda row: row.tolist(), list])
def test_row_numbers_and_years_beside_the_vectors_are_no_part_of_them(write, cell):
    table = pd.DataFrame({"e": [*map(cell, VECTORS)]} if cell else VECTORS)
    table = table.assign(id=sc.read(FRAME).ids, year=2020)
    study = sc.Study(FRAME, vectors=write("v.csv", table.to_csv()))
    assert_allclose(own_rows(study), VECTORS)
    assert "not taken as part of a vector" in " ".join(study.corpus().receipt.notices)


@pytest.mark.parametrize(
    ("vectors", "message"),
    [
        (pd.DataFrame(VECTORS)[::-1], "index in another order"),
        (pd.DataFrame(VECTORS).assign(year=2020), "ids or years: year"),
        (0 * VECTORS, "all zeros"),
    ],
)
def test_vectors_that_would_mislead_are_refused(vectors, message):
    with pytest.raises(sc.SplogError, match=message):
        sc.Study(FRAME, vectors=vectors).view()


def test_a_project_keeps_the_vectors_of_passages(tmp_path):
    passages = len(sc.read(FRAME, split=5))
    rows = np.random.default_rng(0).normal(size=(passages, 4))
    study = sc.Study(FRAME, split=5, vectors=rows)
    study.save(path := tmp_path / "a.splog")
    assert passages > len(FRAME)
    assert_allclose(sc.Study(path).view().xy, study.view().xy, atol=1e-9)


def test_a_project_that_is_saved_at_once_opens_without_the_model(tmp_path):
    by_text = dict(zip(FRAME["text"], VECTORS, strict=True))
    study = sc.Study(FRAME, model=lambda texts: [by_text[text] for text in texts])
    study.save(path := tmp_path / "a.splog")
    assert_allclose(sc.Study(path).view().xy, study.view().xy, atol=1e-9)


def test_dust_in_a_models_vectors_is_no_fault():
    dusty = np.column_stack([VECTORS, np.full(len(VECTORS), -4e-33)])
    assert_allclose(sc.fit(dusty).singular_values, sc.fit(VECTORS).singular_values, atol=1e-9)


def test_themes_of_vectors_that_belong_to_other_texts_are_not_beyond_chance():
    def passed(rows):
        themes = sc.Study(texts, vectors=rows, features="vectors", themes=4).themes()
        return themes["beyond_chance"].sum()

    rng, topics = np.random.default_rng(0), np.arange(240) % 4
    texts = [" ".join(rng.choice(WORDS[12 * topic :][:12], 5)) for topic in topics]
    rows = np.eye(8)[topics] + rng.normal(0, 0.1, (240, 8))
    assert (passed(rows), passed(rng.permutation(rows))) == (4, 0)


def test_findings_can_be_saved_while_the_vectors_are_of_another_cut():
    rows = np.random.default_rng(0).normal(size=(len(sc.read(FRAME, split=5)), 4))
    cut = sc.Study(FRAME, split=5, vectors=rows)
    for last, split in ((cut.settings, 5), (None, None)):
        file = StudyFile(Snapshot(Settings()), reading=last)
        savable = projects.readable(cut.changed(split=None), file)
        assert (savable.settings.split, bool(savable.settings.vectors)) == (split, bool(split))
        assert in_memory(savable.project_writer())


def test_a_project_keeps_the_vectors_that_only_a_pin_needs(tmp_path):
    by_text = dict(zip(FRAME["text"], VECTORS, strict=True))
    study = sc.Study(FRAME, model=lambda texts: [by_text[text] for text in texts])
    xy, pin = study.view().xy, Pin("Map", "", Exhibit(), "", study.settings)
    study.changed(model=None).replaced(findings=Findings(pins=(pin,))).save(tmp_path / "a.splog")
    again = sc.Study(tmp_path / "a.splog")
    assert again.settings.model is None
    assert_allclose(
        again.replaced(settings=again.findings.pins[0].settings).view().xy, xy, atol=1e-9
    )


def test_a_result_never_overwrites_the_vectors(splog, write):
    texts = write("t.csv", "id,text\na,red fish\nb,blue fish\nc,red hat\n")
    vectors = write("v.csv", before := "id,x,y\na,1.0,0.5\nb,0.5,1.5\nc,2.5,0.1\n")
    result = splog("map", texts, "--vectors", vectors, "--out", vectors)
    assert (result.exit_code, "would overwrite the input" in result.stderr) == (2, True)
    assert vectors.read_text() == before
