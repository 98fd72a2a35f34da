import json
from datetime import datetime

import pandas as pd
import pytest

import splogcore as sc
from splogcore.counting.words import words_of
from tests.reading.files import docx, epub, parquet, pdf, word_paragraph, workbook, zipped

RECORDS = [{"id": "007", "text": "red fox", "n": 1}, {"id": "008", "text": "None", "n": 2}]
FRAME = pd.DataFrame(RECORDS)


@pytest.fixture
def words(write):
    def words(name, content):
        return " ".join(words_of(sc.read(write(name, content), split="none").texts[0]))

    return words


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps(RECORDS, indent=2)),
        ("a.json", json.dumps({"count": 2, "result": {"items": RECORDS}})),
        ("a.json", json.dumps(FRAME.to_dict("list"))),
        *(("a.json", FRAME.to_json(orient=way)) for way in ("columns", "split", "table")),
        ("a.json", FRAME.set_index("id").to_json(orient="index")),
        ("a.json", FRAME.to_json(orient="records", lines=True)),
        ("a.jsonl", FRAME.to_json(orient="records", lines=True) + "\n"),
        ("a.parquet", parquet(RECORDS)),
        ("a.xlsx", workbook(data=[[], ["Foxes"], list(FRAME), *FRAME.values.tolist()])),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_tables_read_as_csv_does(write, name, content):
    frame = sc.read(write(name, content)).to_frame()
    assert frame[["id", "text", "n"]].to_dict("records") == RECORDS


def test_json_texts_alone_and_nested_fields(write):
    assert sc.read(write("a.json", '["red fox", "owl"]')).texts == ("red fox", "owl")
    assert sc.read(write("a.json", '{"a": "red fox", "b": "owl"}')).ids == ("a", "b")
    nested = '[{"text": "a red fox ran", "by": {"name": "Ann"}, "tags": ["x", "y"], "z": null}]'
    row = sc.read(write("a.json", nested)).metadata.iloc[0].to_dict()
    assert row == {"by.name": "Ann", "tags": "x; y", "z": ""}


def test_a_folder_of_one_json_record_a_file(write, tmp_path):
    for record in RECORDS:
        write(f"{record['n']}.json", json.dumps(record))
    assert sc.read(tmp_path).ids == ("007", "008")


def test_bad_json_is_placed(write):
    corpus = sc.read(write("a.jsonl", '{"text": "one"}\n{"text": \n{"text": "two"}\n'))
    assert (corpus.texts, corpus.receipt.set_aside[0].name) == (("one", "two"), "a.jsonl line 2")
    with pytest.raises(sc.SplogError, match="line 2, column 1"):
        sc.read(write("a.json", '[{"text": "one"}\n{"text": "two"}]'))


def test_a_choice_of_sheet_and_excels_own_types(write):
    data = [["id", "text", "day"], [7, "the red fox ran far", datetime(2024, 2, 1)], [8, "an owl"]]
    path = write("a.xlsx", workbook(Notes=[["text"], ["read me"]], Data=data))
    corpus = sc.read(path)
    assert (corpus.ids, corpus.metadata["day"][0]) == (("7", "8"), datetime(2024, 2, 1))
    assert ("a.xlsx", "sheet", "Data", ("Notes", "Data")) in corpus.receipt.guesses
    assert sc.read(path, sheet="notes").texts == ("read me",)
    with pytest.raises(sc.SplogError, match=r"no sheet 'x'.*Notes, Data"):
        sc.read(path, sheet="x")


def test_markdown(words):
    source = "---\nlayout: post\n---\n# Owls\n\n**Hu**nt [voles](http://site.test/page) ![](a.png)"
    assert words("a.md", source) == "owls hunt voles"


def test_a_tag_that_markdown_only_names_hides_nothing(write):
    path = write("a.md", "Use a <title> tag,<br>a <b>bold</b> List<String>.\n\n`</title>`")
    assert sc.read(path, split="none").texts == (
        "Use a <title> tag,\na bold List<String>.\n\n</title>",
    )


def test_words_prompt_in_an_unfilled_form_is_not_text(words):
    field = "<w:sdt><w:sdtPr>{}</w:sdtPr><w:sdtContent><w:p><w:r><w:t>{}</w:t></w:r></w:p>"
    fields = field.format("<w:showingPlcHdr/>", "Click here"), field.format("", "Owls")
    body = "".join(f"{one}</w:sdtContent></w:sdt>" for one in fields)
    assert words("a.docx", docx(body)) == "owls"


def test_html(words):
    page = (
        "<html><head><meta charset=koi8-r><title>tab</title><style>p{color:red}</style></head>"
        "<body><nav>menu</nav><h1>Owls</h1><p>h<b>u</b>nt<br>voles<!-- note --> caf&eacute;"
        "<script>var hidden</script> кот<table><tr><td>left<td>right</table>"
    )
    assert words("a.html", page.encode("koi8-r")) == "owls hunt voles café кот left right"


def test_tei(words):
    tei = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>catalogue</title></teiHeader>
    <text><body><head>Owls</head><p><hi>H</hi>unt vo-
    <lb break="no"/>les <choice><sic>teh</sic><corr>the</corr></choice><del>day</del> night</p>
    <lg><l>first</l><l>second</l></lg></body></text></TEI>"""
    assert words("a.xml", tei) == "owls hunt voles the night first second"


def test_other_xml(words):
    assert words("a.xml", "<r><a>one</a><b>t<i>w</i>o</b></r>") == "one two"


def test_xml_entities_are_not_followed(write):
    secret = write("secret.txt", "private")
    xml = f"""<!DOCTYPE r [<!ENTITY s SYSTEM "{secret.as_uri()}"><!ENTITY a "laugh">
    <!ENTITY b "&a;&a;&a;">]><r>owls &s; hunt &b;</r>"""
    corpus = sc.read(write("a.xml", xml))
    assert corpus.texts == ("owls hunt",)
    assert "&s;, &b;" in corpus.receipt.notices[0]


def test_docx(words):
    body = (
        "<w:p><w:r><w:t>Ow</w:t></w:r><w:r><w:t>ls</w:t><w:tab/></w:r>"
        "<w:del><w:r><w:delText>never</w:delText></w:r></w:del>"
        "<w:moveFrom><w:r><w:t>moved</w:t></w:r></w:moveFrom>"
        "<w:r><w:instrText>PAGEREF x</w:instrText></w:r>"
        "<w:ins><w:r><w:t>hunt</w:t></w:r></w:ins></w:p>"
        f"<w:tbl><w:tr><w:tc>{word_paragraph('left')}</w:tc><w:tc>{word_paragraph('right')}</w:tc>"
        f"</w:tr></w:tbl><mc:AlternateContent><mc:Choice>{word_paragraph('box')}</mc:Choice>"
        f"<mc:Fallback>{word_paragraph('box')}</mc:Fallback></mc:AlternateContent>"
    )
    file = docx(body, footnotes=word_paragraph("note"), comments=word_paragraph("remark"))
    assert words("a.docx", file) == "owls hunt left right box note"


def test_pdf_rejoins_words_across_lines_and_pages(words):
    first = "Midnight farmyards: owls hunt at mid-\nnight in well-lit\nbarns and farm-"
    assert words("a.pdf", pdf(first, "yards of North-\n1")) == (
        "midnight farmyards owls hunt at midnight in well lit barns and farmyards of north 1"
    )


def test_epub_in_reading_order(words):
    assert words("a.epub", epub("First café", "Second")) == "first café second"


def test_files_that_cannot_be_read_are_set_aside_by_name_with_the_reason(write):
    lock = '<encryption><CipherReference URI="book/part%201.xhtml"/></encryption>'
    bad = {
        "scanned.pdf": pdf("", ""),
        "locked.pdf": pdf("secret", password="key"),
        "damaged.pdf": pdf("lost")[:200],
        "locked.docx": b"\xd0\xcf\x11\xe0" + bytes(100),
        "damaged.docx": zipped({"other.xml": ""}),
        "locked.epub": epub("secret", extra={"META-INF/encryption.xml": lock}),
        "damaged.xlsx": zipped({"other.xml": ""}),
    }
    corpus = sc.read(write("a.zip", zipped({"a.pdf": pdf("one", ""), "b.txt": "two", **bad})))
    assert corpus.texts == ("one", "two")
    assert {name for name, _ in corpus.receipt.set_aside} == set(bad)
    assert all(name.partition(".")[0] in reason for name, reason in corpus.receipt.set_aside)
    assert "a.pdf: No text on page 2 of 2" in corpus.receipt.notices[0]


def test_a_project_gutenberg_book_loses_its_licence(words):
    book = (
        "The Project Gutenberg eBook of Owls\nA licence.\n\n"
        "*** START OF THE PROJECT GUTENBERG EBOOK OWLS, A LONG\nTITLE ***\nOwls hunt.\n"
        "End of Project Gutenberg's Owls\n*** END OF THE PROJECT GUTENBERG EBOOK OWLS ***\nDonate."
    )
    assert words("a.txt", book) == "owls hunt"
