import pandas as pd
import pytest

import splogcore as sc
from splogcore.export.reproducing import python_script

RUSSIAN = [
    "У отца нет ни дня покоя. Отец и день проведёт с отцом моим.",
    "Вера спасает, и надо верить. Без веры нет моему дню конца.",
]
NOVEL = [
    "Then Alice met the rabbit, and Alice's sister saw Hope. A tree stood by the river.",
    "Alice ran. She called to Hope, with little fear. ALICE! We bought an iPhone for Bob.",
    "The Tree was old. A tree fell on the river, and the tree floated past Bob.",
]


def totals(texts, **options):
    frame = sc.count(texts, **options).to_frame()
    return frame.groupby("term")["count"].sum().to_dict()


def test_lemmas_join_what_stems_miss_and_part_what_they_join():
    found = totals(RUSSIAN, lemmas=True, language="ru")
    assert [found[term] for term in ("отец", "день", "вера", "верить")] == [3, 3, 2, 1]
    assert "мой" not in found


def test_a_concordance_lists_the_forms_that_it_merged():
    study = sc.Study(RUSSIAN, lemmas=True, language="ru")
    uses = study.concordance("отцом")
    assert list(uses["match"]) == ["отца", "Отец", "отцом"]
    assert "3 forms count as one: отца (1), отец (1), отцом (1)." in uses.attrs["notices"]
    assert study.search("отцами")["id"][0] == "1"
    assert len(study.changed(ignore="отцу").concordance("отца")) == 3


def test_german_nouns_are_not_taken_for_verbs():
    texts = ["Wir haben ein Haus mit Garten.", "Die Häuser und die Gärten, sie gingen."]
    assert totals(texts, lemmas=True, language="de") == {"haus": 2, "garten": 2, "gehen": 1}
    assert len(sc.Study(texts, lemmas=True, language="de").concordance("Garten")) == 2


def test_a_negation_and_a_country_keep_their_forms():
    found = totals(["The mice don't like the US much.", "A mouse cannot."], lemmas=True)
    assert (found["mouse"], found["don't"], found["us"]) == (2, 1, 1)


def test_english_lemmas_are_todays_words():
    text = "playing thinking growing developed fixed gone hoping united AI wifi"
    text += " determined singing masses guarded worse"
    expected = "play think grow develop fix go hope unite ai wifi"
    expected += " determine sing mass guard bad"
    assert totals([text, text], lemmas=True, language="en") == dict.fromkeys(expected.split(), 2)


def test_one_way_of_merging_replaces_the_other():
    with pytest.raises(sc.SplogError, match="not by both"):
        sc.count(RUSSIAN, stem=True, lemmas=True)
    assert not sc.Study(RUSSIAN, stem=True).changed(lemmas=True).settings.stem
    assert (
        "no dictionary of lemmas for Chinese"
        in sc.count(["我们的房间"], lemmas=True, language="zh").notices[0]
    )


def test_names_go_with_all_their_forms_and_are_listed():
    counts = sc.count(NOVEL, remove="names")
    assert not {"alice", "hope", "bob"} & {*counts.terms}
    assert {"tree", "river", "iphone"} <= {*counts.terms}
    assert "Left out as names: Alice, Bob, Hope." in counts.notices[2]
    assert "alice" in sc.count(NOVEL).terms


def test_a_form_that_only_opens_sentences_goes_too_and_is_kept_with_its_name():
    texts = ["Вчера пришёл Базаров, и сел.", "Базарову дали чаю, а потом Аркадий ушёл."]
    options = {"remove": "names", "language": "ru"}
    assert not {"базаров", "базарову", "аркадий"} & {*totals(texts, **options)}
    kept = totals(texts, keep_names="Базаров", **options)
    assert {"базаров", "базарову", "аркадий"} & {*kept} == {"базаров", "базарову"}


def test_a_report_hands_on_no_name_that_was_left_out(tmp_path):
    sc.save_report(sc.Study(NOVEL, remove="names"), path := tmp_path / "report.html")
    assert "rabbit" in (page := path.read_text("utf-8"))
    assert "Alice" not in page


def test_german_keeps_its_capitals():
    counts = sc.count(["Wir haben ein Haus.", "Und einen Garten."], remove="names", language="de")
    assert counts.terms == ("garten", "haus")
    assert "capitalizes every noun" in counts.notices[0]


def test_themes_that_repeat_their_sources_are_diagnosed():
    study = sc.Study("sample:state-of-the-union", where="year>=2010", split=60, layout="wheel")
    assert "sources" not in list(study.diagnose()["code"])
    casts = ["Anna Boris", "Clara Dmitri", "Elena Fyodor", "Galina Igor", "Katya Lev"]
    texts = [
        f"so {cast} met {cast.split()[n % 2]} at {place}"
        for cast in casts
        for n, place in enumerate(["sea", "home", "dawn"] * 2)
    ]
    frame = pd.DataFrame({"text": texts, "book": [text.split()[1] for text in texts]})
    found = (
        sc.Study(frame, text_column="text", layout="wheel", themes=5)
        .diagnose()
        .set_index("code")["message"]
    )
    assert "--remove names" in found["sources"]
    assert "--look-past book" in found["sources"]


@pytest.mark.parametrize(
    ("remove", "removed"), [("names", ("addresses", "names")), ("none,names", ("names",))]
)
def test_names_go_on_top_of_the_usual_cleaning(write, remove, removed):
    path = write("a.csv", "text\n" + "\n".join(f"owls met Ada at a{n}@x.example" for n in "abc"))
    study = sc.Study(path, remove=remove, preset="raw")
    assert study.counts().cleaning.removals == removed
    exec(python_script(study, "").text, program := {})
    assert program["study"].settings.remove == study.settings.remove


def test_a_concordance_says_if_the_typed_form_belongs_to_another_word():
    study = sc.Study(["черт и черти", "черти и черта"], lemmas=True, language="ru")
    assert "The form “черт” itself counts as “черта”." in study.concordance("черт").attrs["notices"]
