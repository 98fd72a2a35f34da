import io

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import splogcore as sc
from splogcore.findings.conditions import following_name, pins_following_name
from splogcore.findings.found import Findings
from splogcore.findings.pins import Exhibit, Pin
from splogcore.findings.sets import NamedSet
from splogcore.settings.declared import Settings, Stage
from splogcore.study.sources import of_inputs
from splogcore.study.study import Study

ANSWERS = """id,text,age
a,"cats chase dogs

birds chase cats",31
b,"dogs chase birds

fish eat birds",40
c,fish and cats eat,45
d,the and of,50
=e,dogs eat fish,52
f,birds eat fish and cats,60
"""
SETS = "id,set\na,Pets\nd,Pets\nc,Pets\nc,Food\n=e,Food\nf,Food\n"


@pytest.fixture
def answers(write):
    return write("answers.csv", ANSWERS)


@pytest.fixture
def sets(write):
    return write("sets.csv", SETS)


def of(path, **changes):
    pets, food = NamedSet("Pets", ("a", "c", "d")), NamedSet("Food", ("c", "=e", "f"))
    findings = Findings().adding(pets).adding(food)
    return Study.of(of_inputs((str(path),)), Settings(**changes), findings=findings)


def members(findings, name, corpus):
    return np.array(corpus.ids)[findings.named(name).among(corpus)].tolist()


@pytest.mark.parametrize(
    ("where", "ids"),
    [
        (["set=Pets"], "a c d"),
        (["SET = pets"], "a c d"),
        (["set!=Pets"], "b =e f"),
        (["set=Pets", "set=Food"], "a c d =e f"),
        (["set=Food", "set!=Pets"], "=e f"),
        (["set=Food", "age<60"], "c =e"),
    ],
)
def test_a_condition_gives_exactly_a_sets_documents(table, answers, sets, where, ids):
    flags = [word for one in where for word in ("--where", one)]
    assert " ".join(table("map", answers, "--sets", sets, "--verbatim", *flags)["id"]) == ids
    assert " ".join(sc.read(answers, sets=sets, where=where).ids) == ids


def test_a_document_with_no_terms_has_a_row_with_its_sets_and_no_place(table, answers, sets):
    found = table("map", answers, "--sets", sets, "--with-text").set_index("id")
    assert list(found["set"]) == ["Pets", "", "Pets; Food", "Pets", "Food", "Food"]
    assert list(found.loc["d", ["x", "shown", "age", "text"]]) == ["", "", 50, "the and of"]
    assert table("map", answers).set_index("id")["x"]["d"] == ""


def test_unknown_ids_and_sets_are_named(splog, answers, sets, write):
    result = splog("read", answers, "--sets", write("more.csv", SETS + "zebra,Pets\n"))
    assert (result.exit_code, "“zebra”" in result.stderr) == (0, True)
    for flags, words in [
        (["--sets", write("other.csv", "id,set\nzebra,Pets\n")], "“zebra”"),
        (["--sets", write("wrong.csv", "id,kind,size\na,b,c\n")], "needs the columns id and set"),
        (["--sets", write("blank.csv", "id,set\na,\n")], "names no set"),
        (["--sets", sets, "--where", "set=Toys"], "no set 'Toys'. Choose from: Pets, Food"),
        (["--sets", sets, "--where", "set>1"], "= or !="),
        (["--where", "set=Toys"], "No sets have been kept"),
        (["--where", "theme=9"], "no theme 9"),
    ]:
        result = splog("map", answers, *flags)
        assert (result.exit_code, result.stdout) == (2, "")
        assert words in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "My coding\n\n Set ;ID\nPets;A\npets;d\nPets;c\n;b\n\nFood;c\nFood;'=e\nFood;f\n",
        "id\tx\tset\na\t1\tPets\nd\t\tPets\nc\t2\tPets; Food\n=e\t3\tFood\nf\t4\tFood\n",
        SETS.partition("\n")[2],
        SETS.replace("f,Food", "ｆ,Ｆｏｏｄ"),
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_sets(table, answers, sets, write, text):
    found = table("sets", answers, "--sets", write("typed.csv", text))
    assert_frame_equal(found, table("sets", answers, "--sets", sets))


@pytest.mark.parametrize("command", ["sets", "map", "read"])
@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_sets_go_out_and_come_back(splog, table, answers, write, tmp_path, command, suffix):
    given = write("given.csv", "id,set,note\na,=1+1,@n\n=e,=1+1,\nd,</script> *b*,\n")
    splog(command, answers, "--sets", given, "--out", out := tmp_path / f"out{suffix}")
    again, first = (table("sets", answers, "--sets", path) for path in (out, given))
    columns = ["id", "set"] + ["note", "colour"] * (command == "sets")
    assert_frame_equal(again[columns], first[columns])
    assert list(first["set"][:3]) == ["'=1+1", "'=1+1", "</script> *b*"]


def test_a_users_own_columns_keep_their_meaning(table, write):
    frame = pd.read_csv(io.StringIO(ANSWERS)).assign(Set=[*"xxxyyy"], theme=[1, 2] * 3)
    path, sets = write("own.csv", frame.to_csv(index=False)), write("sets.csv", SETS)

    def ids(condition):
        return " ".join(table("read", path, "--sets", sets, "--where", condition)["id"])

    assert (ids("set=x"), ids("set_2=Pets"), ids("theme=2")) == ("a b c", "a c d", "b d f")
    assert list(table("map", path, "--sets", sets))[-3:] == ["Set", "theme", "set_2"]


def test_a_theme_is_a_condition(table, themes):
    flags = "--dimensions", 12, "--themes", 4, "--preset", "tfidf"
    wheel = table("map", themes, "--layout", "wheel", *flags)
    expected = list(wheel["id"][wheel["theme_2"] == 3])  # the corpus has its own `theme`
    assert list(table("map", themes, "--where", "theme_2=3", *flags)["id"]) == expected
    held = of(themes, hold_out=("theme_2=3",), themes=4, dimensions=12)
    free = held.changed(hold_out=())
    assert list(np.flatnonzero(held.counts().held_out)) == list(free.found_themes().named("3").rows)


def test_a_set_holds_out_turns_and_separates_as_ids_and_columns_do(answers, sets):
    study = of(answers, min_docs=1)
    assert list(study.changed(hold_out=("set=Pets",)).view().held_out) == [1, 0, 1, 0, 0]
    by_name, by_ids = (study.changed(toward=t).view() for t in (("set=Pets",), ("a", "c")))
    assert np.array_equal(by_name.xy, by_ids.xy)
    space = sc.fit(sc.count(sc.read(answers, sets=sets), min_docs=1))
    assert np.allclose(
        study.changed(separate="set").view().xy, sc.project(space, separate="set").xy
    )


def test_editing_a_set_refits_only_if_a_setting_names_it(answers):
    study = of(answers, where=("set!=Pets",), layout="wheel", min_docs=1)
    space, corpus = study.space(), study.corpus()
    other = study.replaced(findings=study.findings.including("Food", ["b"], corpus))
    assert other.space().singular_values is space.singular_values
    assert [list(p.view().metadata["set"]) for p in (study, other)] == [
        ["", "Food", "Food"],
        ["Food"] * 3,
    ]
    named = study.replaced(findings=study.findings.excluding("Pets", ["a"], corpus))
    assert named.key(Stage.FIT) != study.key(Stage.FIT)
    assert "a" in named.view().ids


def test_sets_follow_documents_into_passages_and_back(answers):
    study = of(answers, split="paragraphs", where=("age<45",))
    passages, findings = study.corpus(), study.findings
    assert members(findings, "Pets", passages) == ["a#1", "a#2"]
    findings = findings.moving("Food", ["a#2"], passages)
    everything = study.changed(where=()).corpus()
    assert members(findings, "Pets", everything) == ["a#1", "c#1", "d#1"]
    assert members(findings, "Food", everything) == ["a#2", "c#1", "=e#1", "f#1"]
    assert members(findings, "Food", of(answers).corpus()) == ["a", "c", "=e", "f"]
    assert members(findings, "Food", of(answers, split=3).corpus())[:3] == ["a#1", "a#2", "c#1"]


def test_merging_combining_and_renaming(answers):
    study = of(answers)
    findings, corpus = study.findings, study.corpus()
    for how, ids in {"and": ["c"], "or": ["a", "c", "d", "=e", "f"], "not": ["a", "d"]}.items():
        combined = findings.combining("Pets", how, "Food", corpus)
        assert members(combined, f"Pets {how} Food", corpus) == ids
    merged = findings.editing("Food", note="meals").merging("Pets", "Food", corpus)
    assert [(one.name, len(one.ids), one.note) for one in merged.sets] == [("Pets", 5, "meals")]
    with pytest.raises(sc.SplogError, match="already"):
        findings.editing("Food", name="pets")
    settings = Settings(where=("set!=pets", "age>3"), toward=("set=Pets",))
    renamed = following_name(settings, "Pets", "a = b", [])
    assert (renamed.where, renamed.toward) == (("set!=a = b", "age>3"), ("set=a = b",))
    assert following_name(settings, "Pets", "", []) == Settings(where=("age>3",))


def test_a_pin_follows_a_set_that_is_renamed():
    values = ("a", "set=Pets|age>3"), ("q", "~set=Pets")
    pin = Pin("", "", Exhibit(), "questions", Settings(hold_out=("set=Pets",)), values)
    [renamed] = pins_following_name(Findings(pins=(pin,)), "Pets", "Beasts", []).pins
    assert renamed.settings.hold_out == ("set=Beasts",)
    assert renamed.values == (("a", "set=Beasts|age>3"), values[1])


def test_a_document_counts_in_each_of_its_sets_against_the_themes(table, answers, sets):
    crossed = table("themes", answers, "--sets", sets, "--by", "set", "--min-docs", 1)
    assert crossed.iloc[:, 2:].sum().to_dict() == {"Pets": 2, "Food": 3, "(blank)": 1}
