import random
from collections import Counter

import pytest

import splogcore as sc
from splogcore.counting.spans import spans_of, uses_in
from splogcore.counting.vocabulary import suggested_phrases


def uses(*texts, **options):
    frame = sc.count(list(texts), **options).to_frame()
    return frame.groupby("term")["count"].sum().to_dict()


def test_hashtags_mentions_and_emoji_are_terms_on_request():
    text = "#Día#owl_2 @Desk. a@b.example page#top #1 ❤❤️ 👩‍👩‍👧👍🏽 🇫🇷 ©"
    assert uses(text, keep="hashtags,mentions,emoji", stop_words="none") == {
        **dict.fromkeys(["#día", "#owl_2", "@desk", "a", "b", "example", "page", "top"], 1),
        **{"❤️": 2, "👩‍👩‍👧": 1, "👍🏽": 1, "🇫🇷": 1},
    }
    assert uses("#owls #owl @owl ❤️", keep=["hashtags", "emoji"], ignore="❤", stem=True) == {
        "#owls": 1,
        "#owl": 1,
        "owl": 1,
    }


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("C++, c# and C; .NET", {"c++": 1, "c#": 1, "c": 1, ".net": 1}),
        (
            "anti-IL‑6 il 6 IL-6R asp.net",
            {"il-6": 2, "anti": 1, "il": 1, "6r": 1, "asp": 1, "net": 1},
        ),
        ("New\nYork’s new-york NEW YORK CITY", {"new york": 2, "nyc": 1}),
        ("new. York new\n\nyork new yorker", {"new": 3, "york": 2, "yorker": 1}),
        ("Colour color May 1984", {"color": 2, "may": 1, "1984": 1}),
        ("用Ｃ＋＋写气候变化", {"c++": 1, "气候变化": 1, "用": 1, "写": 1}),
    ],
)
def test_listed_terms_stay_whole(text, found):
    listed = ["C++", "C#", ".net", "IL-6", "New York", "new york city = NYC", "colour=color"]
    assert uses(text, terms=[*listed, "may", "1984", "气候变化"], language="en") == found


def test_only_the_listed_terms_are_counted_and_the_absent_are_named():
    counts = sc.count(
        ["The sea level, the sea, upon e-mail"], only=["the", "Sea level", "email = e-mail", "fox"]
    )
    assert counts.terms == ("e-mail", "sea level", "the")
    assert counts.notices == ("1 listed term not counted, as absent or too rare: “fox”.",)
    with pytest.raises(sc.SplogError, match="none of the only terms"):
        sc.count(["owl"], only=["fox"])


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("a = b\nb = a", "back to itself"),
        ("a = b\na = c", "both"),
        ("a =", "each side"),
        ("\n", "no term"),
    ],
)
def test_a_bad_list_gets_a_message(splog, write, lines, message):
    result = splog("count", "sample:synonyms", "--terms", write("list.txt", lines))
    assert result.exit_code == 2
    assert message in result.stderr
    assert "list.txt" in result.stderr


def test_a_list_is_read_as_a_spreadsheet_saves_it_and_never_written_over(splog, table, write):
    path = write("list.csv", '"River bank",,\r\n,,\r\n loan ,,\r\n'.encode("utf-16"))
    command = "count", write("t.csv", "text\nthe river bank loan\nthe bank"), "--only", path
    assert list(table(*command)["term"]) == ["loan", "river bank"]
    assert "overwrite" in splog(*command, "--out", path).stderr


def test_pieces_are_taken_as_they_are():
    assert uses("New_York/NP 東京都庁 12 the", unit="pieces", language="en") == dict.fromkeys(
        ["new_york/np", "東京都庁", "12"], 1
    )
    keywords = "Public  Health; IT；C++;\nWHO", "public health ;;flu"
    assert uses(*keywords, unit="pieces", term_separator=";", terms=["flu = who"]) == {
        "public health": 2,
        "it": 1,
        "c++": 1,
        "who": 2,
    }


def test_stop_lists_add_up(splog, table, write):
    command = "count", write("t.csv", "text\nthe owl und le fox\nthe hen"), "--stop-words", "auto"
    more = "--stop-words", "german", "--stop-words", write("own.txt", "fox")
    assert list(table(*command, *more)["term"]) == ["le", "owl", "hen"]
    assert (
        "English and German stop words (function words, and a custom list of 1)"
        in splog(*command, *more).stderr
    )


def test_each_document_loses_its_own_languages_stop_words():
    texts = ["The war is over and men die in it", "Die Katze war auf dem Dach und sie ist müde"]
    texts += ["Le chat est dans la maison avec son chien", "A son of the man with a car"]
    counts = sc.count(texts)
    kept = "war men die katze dach müde chat maison chien son man car"
    assert set(counts.terms) == set(kept.split())
    assert counts.matrix.sum() == 12
    assert all(name in counts.notices[0] for name in ("English", "French", "German"))
    assert "und" in sc.count(texts, language="en").terms


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("sr", "Ово је кућа коју смо купили јер је близу школе и што има башту"),
        ("uk", "Це будинок, який ми купили, бо він був біля школи і має сад"),
        ("ne", "यो घर हामीले किनेको हो र यसको बगैंचा पनि धेरै राम्रो छ"),
        ("ta", "இந்த வீடு மிகவும் அழகாக உள்ளது மற்றும் ஒரு தோட்டம் உண்டு"),
        ("et", "See on maja, mille me ostsime, sest see oli kooli lähedal ja väga ilus"),
    ],
)
def test_a_language_gets_its_own_list(code, text):
    assert sc.count([text]).rules.stop_lists == (code,)


@pytest.mark.parametrize(
    ("code", "words"),
    [("pl", "rok pan"), ("tr", "milyon yıl"), ("sv", "folk tid"), ("ar", "يوم عام"), ("hi", "घर")],
)
def test_no_list_holds_what_a_text_is_about(code, words):
    assert set(sc.count([words], language=code).terms) == set(words.split())


def test_repeated_phrases_are_suggested():
    texts = [
        f"The bill of rights, w{n} said. Sea level w{n} in the sea. Level w{n}" for n in range(9)
    ]
    assert set(suggested_phrases(sc.count(texts))) == {"bill of rights", "sea level"}
    assert suggested_phrases(sc.count(texts, terms=["Sea level"])) == ["bill of rights"]


WORDS = "the fox Foxes red RED 12 c++ é caf&eacute; <b> </b> #red @fox 🦊 自由 我们 foo_bar l'eau"
BITS = [*WORDS.split(), "und die war ist", "\n", "\n> ", "\nSent by owl\n", "x@y.example"]
BITS += ["; ", ", ", "-", "’s"]
SETTINGS = [
    {"ngrams": (1, 3), "stem": True, "ignore": ["red", "fox fox"]},
    {"remove": "markup,addresses,quoted-replies,repeated-lines", "remove_pattern": r"R\w"},
    {
        "terms": ["c++", "red fox", "foxes = the fox"],
        "keep": "hashtags,mentions,emoji",
        "ngrams": (1, 2),
    },
    {"only": ["the", "red fox", "fox"], "stem": True, "numbers": True},
    {"unit": "pieces", "ngrams": (1, 2), "terms": ["red = fox"], "remove": "markup"},
    {"unit": "pieces", "term_separator": ";"},
    {"unit": "characters", "ngrams": (2, 3), "remove": "markup"},
]


@pytest.mark.parametrize("options", SETTINGS)
def test_the_uses_found_are_those_counted(options):
    chance = random.Random(0)
    texts = [
        "".join(bit + chance.choice(["", " ", " "]) for bit in chance.choices(BITS, k=30))
        for _ in range(20)
    ]
    counts = sc.count([*texts, "und die war ist", "ist war und die"], min_docs=1, **options)
    found = uses_in(counts.corpus.texts, counts.terms, counts.rules)
    assert Counter((str(n), term) for n, some in enumerate(found, 1) for _, term in some) == {
        (name, term): times for name, term, times in counts.to_frame().values
    }


def test_a_use_is_marked_where_it_stands():
    text = "“Caf&eacute;” <i>x</i> foo_Bar…我们喜欢自由 New\nYork’s\n> café"
    rules = sc.count(
        [text], remove="markup,quoted-replies", terms=["new york"], language="en"
    ).rules
    spans = spans_of(text, dict.fromkeys(["café", "bar", "自由", "new york"]), rules)
    assert [text[a:b] for a, b in spans] == ["Caf&eacute;", "Bar", "自由", "New\nYork’s"]


def test_the_methods_paragraph_and_the_code_say_it_all(splog, write, tmp_path):
    flags = ["--remove", "markup", "--remove-pattern", "zz+", "--keep", "emoji", "--ignore", "loan"]
    flags += ["--terms", write("own.txt", "river bank\ncar = tyre"), "--drop-near-duplicates"]
    flags += ["--stop-words", "auto", "--stop-words", "latin"]
    for name in ("methods.txt", "code.py"):
        splog("map", "sample:synonyms", *flags, "--out", tmp_path / name)
    paragraph, code = ((tmp_path / name).read_text("utf-8") for name in ("methods.txt", "code.py"))
    facts = [
        "of markup and",
        "“zz+”",
        "Emoji were",
        "“loan” left out",
        "“car” as “tyre”",
        "Jaccard",
    ]
    for fact in [*facts, "“river bank”", "English and Latin stop words"]:
        assert fact in paragraph
    assert 'terms=["river bank", "car = tyre"]' in code
    assert 'stop_words=["list:auto", "list:latin"]' in code


def test_a_project_keeps_each_documents_own_stop_words(splog, table, write, tmp_path):
    path = write(
        "t.csv", "text\nThe war is over and it was long\nDie Katze war auf dem Dach und ist da"
    )
    splog("save", path, "--out", tmp_path / "p.splog")
    assert list(table("count", tmp_path / "p.splog")["term"]) == ["long", "war", "dach", "katze"]


def test_a_concordance_says_when_it_leaves_a_sign_out():
    study = sc.Study(["I use C++ here", "vitamin C here"])
    assert "+ is no part of a word" in " ".join(study.concordance("C++").attrs["notices"])
    kept = study.changed(terms=["C++"]).concordance("C++")
    assert (kept["match"].tolist(), kept.attrs["notices"][1:]) == (["C++"], [])
