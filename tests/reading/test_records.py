"""JSON layouts, XML records, tweet archives and starred corpora."""

import json
from datetime import datetime

import pandas as pd
import pytest

import splogcore as sc
from splogcore.reading.assembly import read_files
from splogcore.reading.parts import File, ReadOptions
from tests.reading.files import zipped

TEXTS = ("Owls hunt voles at dusk", "Voles dig under the hedge", "Foxes & badgers share a wood")
FRAME = pd.DataFrame({"site": ["n", "s", "n"], "sighting": TEXTS})


@pytest.mark.parametrize("orient", ["columns", "split", "index", "table", "records"])
@pytest.mark.parametrize("index", [[0, 1, 2], [4, 7, 9], ["x", "y", "z"]])
def test_pandas_layouts(write, orient, index):
    corpus = sc.read(write("a.json", FRAME.set_axis(index).to_json(orient=orient)))
    assert (corpus.texts, corpus.metadata["site"].tolist()) == (TEXTS, ["n", "s", "n"])
    if index[0] == "x" and orient not in ("table", "records"):
        assert corpus.ids == ("x", "y", "z")


def test_one_column_of_pandas_and_a_chosen_orientation(write):
    for content in (FRAME[["sighting"]].to_json(), FRAME["sighting"].to_json(orient="split")):
        assert sc.read(write("a.json", content)).texts == TEXTS
    gapped = {"site": {"1": "s"}, "sighting": dict(enumerate(TEXTS)), "saved": "May"}
    assert sc.read(write("a.json", json.dumps(gapped))).texts == TEXTS
    path = write("a.json", FRAME.set_axis(["x", "y", "z"]).to_json())
    assert sc.read(path, text_column="y").ids == ("site", "sighting")


@pytest.mark.parametrize("name", ["_id", "doc_id", "DocID"])
def test_other_names_for_the_id_can_still_be_named(write, name):
    path = write("a.json", json.dumps([{name: f"d{n}", "text": t} for n, t in enumerate(TEXTS)]))
    assert sc.read(path, where=f"{name}!=d1").ids == ("d0", "d2")
    assert sc.read(path, id_column="none").ids == ("1", "2", "3")


def test_another_list_can_be_chosen(write):
    lists = {"posts": [{"text": t} for t in TEXTS], "replies": [{"text": "yes"}, {"text": "no"}]}
    path = write("a.json", json.dumps(lists))
    assert (sc.read(path).texts, sc.read(path, sheet="replies").texts) == (TEXTS, ("yes", "no"))


@pytest.mark.parametrize("in_files", [False, True])
def test_keys_of_a_records_own_share_one_column(write, in_files):
    records = [{"text": f"owl {n}", "site": "n", f"key{n}": "x"} for n in range(750)]
    files = {f"{n}.json": json.dumps(record) for n, record in enumerate(records)}
    path = write("a.zip", zipped(files)) if in_files else write("a.json", json.dumps(records))
    corpus = sc.read(path, where="key3!=x")
    assert corpus.texts[:4] == ("owl 0", "owl 1", "owl 2", "owl 4")
    assert set(corpus.metadata) - {"file"} == {"site", "key3", "other fields"}
    assert corpus.metadata["other fields"][1] == "key1: x"
    assert "key7" in sc.read(write("b.json", json.dumps(records[:100]))).metadata


@pytest.mark.parametrize(
    ("outer", "record"),
    [
        ("<export>{}</export>", "<seen><site>n</site><what>{}</what></seen>"),
        ("<posts>{}</posts>", '<row site="n" what="{}"/>'),
        ("<corpus xmlns='x'>{}</corpus>", '<text site="n"><p>{}</p></text>'),
        ("<rss><channel><title>Woods</title>{}</channel></rss>", "<item site='n'>{}</item>"),
        ("<add>{}</add>", '<doc><field name="site">n</field><field name="t">{}</field></doc>'),
    ],
)
def test_xml_records(write, outer, record):
    xml = outer.format("".join(record.format(text.replace("&", "&amp;")) for text in TEXTS))
    corpus = sc.read(write("a.xml", xml))
    assert (corpus.texts, corpus.metadata.to_dict("list")) == (TEXTS, {"site": ["n"] * 3})


def test_xml_is_one_text_or_records_as_asked(write):
    book = write(
        "a.xml", f"<book>{'<chapter><h>On owls</h><p>They hunt voles</p></chapter>' * 2}</book>"
    )
    assert len(sc.read(book, split="none")) == 1
    assert sc.read(book, sheet="chapter").texts == ("They hunt voles",) * 2
    rows = write("b.xml", "<rows><row>one</row><row>two</row></rows>")
    assert sc.read(rows, sheet="none", split="none").texts == ("one\n\ntwo",)


def test_a_tweet_archive_gives_its_posts_whole_and_nothing_private(write):
    def script(kind, items):
        return f"window.YTD.{kind}.part0 = {json.dumps([{kind: item} for item in items])}"

    def post(number, text):
        return {
            "id_str": number,
            "full_text": text,
            "created_at": f"Fri Mar 0{number} 09:30:00 +0000 2024",
        }

    note = {"createdAt": "2024-03-02T09:30:00.000Z", "core": {"text": TEXTS[1]}}
    archive = {
        "Your archive.html": "<p>Open me</p>",
        "data/account.js": script("account", [{"email": "me"}]),
        "data/direct-messages.js": script("dm", [{"text": "private"}]),
        "data/note-tweet.js": script("noteTweet", [note]),
        "data/tweets.js": script("tweet", [post("1", TEXTS[0]), post("2", "Voles dig…")]),
        "data/tweets-part1.js": script("tweet", [post("3", TEXTS[2].replace("&", "&amp;"))]),
    }
    corpus = sc.read(write("a.zip", zipped(archive)))
    assert dict(zip(corpus.ids, corpus.texts, strict=True)) == dict(zip("123", TEXTS, strict=True))
    assert corpus.metadata["created_at"].min() == datetime(2024, 3, 1, 9, 30)
    assert len(corpus.receipt.set_aside) == 3


@pytest.mark.parametrize("stars", ["****", "0001"])
def test_iramuteq(write, stars):
    text = (
        f"\n{stars} *site_north_wood *age_30\n-*night\n{TEXTS[0]}\n\n"
        f"{stars}  *site_south *ringed \n{TEXTS[1]}\n2024 was wet\n"
    )
    path = write("a.txt", text)
    corpus = sc.read(path)
    assert corpus.texts == (TEXTS[0], f"{TEXTS[1]}\n2024 was wet")
    assert corpus.metadata["site"].tolist() == ["north_wood", "south"]
    assert corpus.metadata["ringed"].tolist() == ["", "yes"]
    assert sc.read(path, sheet="none", split="none").texts == (text.strip(),)


@pytest.mark.parametrize(
    "text",
    [
        "****\nA break in a story\n****\nAnd more",
        "1. First point\n\n2. Second point, see PMID: 12",
        "PT A was seen today.\nTY - that is thanks.",
        "Abstract\t1\nMethods\t4\n\nOwls hunt.",
        "Cite it as\n@misc{owls, title = {Owls}}",
        "@kim {hello, again} and welcome",
        "2020 *update\nOwls hunt.",
        "10:30:00 --> 11:00:00 the meeting\nOwls hunt.",
        "@kim {mood=good} today",
        "TY - thanks a lot\nER - the emergency room",
        "1. Reading list\n\nOwls hunt at dusk.\n\nPMID: 12\n\nAsk about voles.",
        "\tAn indented text\n\tand another",
    ],
)
def test_prose_is_taken_for_no_export(write, text):
    assert sc.read(write("a.txt", text), split="none").texts == (text.strip(),)


@pytest.mark.parametrize(
    "first", ["@article{ WOS:1,", "@comment{x}\n@Misc{Roe 2020,", '@string{j = "J"}\n@book{,']
)
def test_bibtex_is_known_in_a_text_file(write, first):
    text = f"{first}\n Title = {{Owls}}}}\n@book{{b, title = {{Voles}}}}"
    assert sc.read(write("a.txt", text)).texts == ("Owls", "Voles")


def test_words_after_a_pubmed_entry_are_accounted_for(write):
    text = "1. Bird J. 2020;3:1.\n\nOwls.\n\nRoe K, Li X.\n\nThey hunt.\n\nPMID: 12\n\nRead again"
    corpus = sc.read(write("a.txt", text), split="none")
    assert corpus.texts == ("Owls.\n\nThey hunt.",)
    assert [one.name for one in corpus.receipt.set_aside] == ["a.txt Read again"]


def test_a_list_is_records_under_a_header_but_not_under_prose(write):
    refs = "".join(f"<ref><by>Roe</by><title>{text}</title></ref>" for text in TEXTS[:2])
    page = f"<a><body><p>Badgers</p></body><back><ref-list>{refs}</ref-list></back></a>"
    assert sc.read(write("a.xml", page), split="none").texts[0].startswith("Badgers")
    corpus = sc.read(write("b.xml", page.replace("body", "header")))
    assert corpus.texts == TEXTS[:2]
    assert "and not header" in corpus.receipt.notices[0]


def test_lists_of_words_are_texts(write):
    assert sc.read(write("a.json", json.dumps([text.split() for text in TEXTS]))).texts == TEXTS


def test_transcripts_in_columns_stay_one_document_each(write):
    paths = [write(f"{name}.txt", "Speaker\tText\nA\tOwls hunt\nB\tVoles dig") for name in "ab"]
    assert sc.read(paths).ids == ("a", "b")


def test_lines_nested_too_deeply_set_only_their_own_file_aside():
    line = '{"text": "owl", "x": ' + "[" * 600 + "]" * 600 + "}\n"
    given = [File("deep.json", 2 * line.encode()), File("good.txt", b"a fox")]
    corpus = read_files(given, ReadOptions())
    assert (corpus.texts, corpus.receipt.set_aside[0].name) == (("a fox",), "deep.json")
