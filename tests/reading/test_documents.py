"""Markup, word processors' files and subtitles, as people's programs write them."""

import pytest

import splogcore as sc
from tests.reading.files import docx, open_document, zipped


@pytest.fixture
def text(write):
    return lambda name, content: sc.read(write(name, content), split="none").texts[0]


@pytest.mark.parametrize(
    "page",
    [
        "Owls hunt<p>Voles dig",
        "<head><title>tab</title><main>Owls hunt</main><section>Voles dig</section>",
        "<html><body><p>Owls hunt</p></body></html>\n<p>Voles dig",
        "<body><p>Owls hunt<p>Vo</body></html>les dig",
        "<html><body>Owls hunt</body></html><html><title>tab</title><body><p>Voles dig</html>",
        "<p>Owls hunt" + "<div><font>" * 5000 + "Voles dig",
        "<p>Owls<o:p></o:p> hunt<span class=pagenum>[Pg 4]</span><p>Voles dig",
        '<p>Owls<a epub:type="noteref" href="#n">1</a> hunt<p><a role=doc-noteref>Voles dig deep',
    ],
    ids=range(8),
)
def test_html_reads_as_in_a_browser(text, page):
    assert text("a.html", page).removesuffix(" deep") == "Owls hunt\n\nVoles dig"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("owls<sup>12</sup> hunt", "owls 12 hunt"),
        ("<sup>3</sup>Owls in 1990.<sup>4</sup>", "3 Owls in 1990. 4"),
        ("owls<sup>b</sup> and voles<sup>iv</sup>", "owls b and voles iv"),
        ('owls<a href="#n1">1</a> and voles<a href="#n2"><sup>2</sup></a>', "owls 1 and voles 2"),
        ('owls<sup><a href="#n1">1</a>,<a href="#n2">2</a></sup>', "owls 1 , 2"),
        ('owls<span style="vertical-align: super">1</span>', "owls 1"),
        ("21<sup>st</sup> M<sup>me</sup> XIX<sup>e</sup> H<sub>2</sub>O", "21st Mme XIXe H2O"),
    ],
)
def test_a_note_mark_is_parted_from_its_word_and_an_ending_is_not(text, written, read):
    assert text("a.html", written) == read


@pytest.mark.parametrize(
    ("front", "fields"),
    [
        ("--- \nby: me \n--- ", {"by": "me"}),
        ("\n---\n# a remark\nby: 'no'\ncode: 007\n...", {"by": "no", "code": "007"}),
        ("+++\ntags = ['a', 'b']\n[by]\nname = 'me'\n+++", {"tags": "a; b", "by.name": "me"}),
        ("---\ntags:\n  - a\n  - b\nlead: >-\n  x\n  y\n---", {"tags": "a; b", "lead": "x y"}),
        ("---\ntitle: Owls: a life\nby: me\n---", {"title": "Owls: a life", "by": "me"}),
        ("---\na: &a [x]\nb: [*a, *a]\n---", {"a": "&a [x]", "b": "[*a, *a]"}),
    ],
    ids=range(6),
)
def test_front_matter_is_metadata(write, front, fields):
    corpus = sc.read(write("a.md", f"{front}\nOwls hunt"), split="none")
    assert corpus.to_frame().to_dict("records") == [{"id": "a", "text": "Owls hunt", **fields}]


def test_prose_between_two_rules_is_no_front_matter(text):
    source = "---\nNote: owls hunt\nand voles dig\n\n---\nThe end"
    assert text("a.md", source) == "Note: owls hunt\nand voles dig\n\nThe end"


def test_a_play_in_other_xml_loses_its_speakers(text):
    play = "<PLAY><SPEECH><SPEAKER>KEEPER</SPEAKER><LINE>Owls hunt</LINE></SPEECH></PLAY>"
    assert text("a.xml", play) == "Owls hunt"
    assert text("b.xml", "<talk><speaker>Ines</speaker><p>Owls</p></talk>") == "Ines\n\nOwls"


@pytest.mark.parametrize(
    ("sheet", "attributes", "is_seen"),
    [
        ("", "style='color:red; DISPLAY : None !important'", False),
        ("", "style='visibility:hidden'", False),
        ("", "hidden", False),
        ("/* {a} */ @import 'x'; h1, .a {color:red;display:none}", "class='b a'", False),
        ("div#c{display:none} div{display:block}", "id=c", False),
        (".b{display:block} .a{display:none} .a::after{display:block}", "class='a b'", False),
        (".a{display:none!important}", "class=a style='display:block'", False),
        ("", "hidden=until-found aria-hidden=true style='overflow:hidden'", True),
        (".a{display:none}", "class=a style='display:block'", True),
        (".a{display:none} .a.open{display:block}", "class='a open'", True),
        (".a{display:none} @media (min-width:9em){.a{display:flex}}", "class=a", True),
        ("@media print{.a{display:none}}", "class=a", True),
        ("</style><style media=print>.a{display:none}", "class=a", True),
        ("nav .a, p.a, .a.b, .a:empty, .ab {display:none}", "class=a", True),
        ("body{display:none}", "", True),
    ],
    ids=range(15),
)
def test_a_page_loses_what_its_styles_hide(text, sheet, attributes, is_seen):
    page = f"<style>{sheet}</style><body><div {attributes}><b>Voles</b></div>Owls"
    assert text("a.html", page) == "Voles\n\n" * is_seen + "Owls"


def test_word_loses_its_hidden_text(text):
    def run(words, properties=""):
        return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{words}</w:t></w:r>"

    styles = (
        '<w:style w:styleId="Key"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Heir"><w:basedOn w:val="Key"/></w:style>'
    )
    body = (
        f"<w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>{run('Owls ')}{run('never', '<w:vanish/>')}"
        + run("never", '<w:rStyle w:val="Heir"/>')
        + run("hunt", '<w:rStyle w:val="Key"/><w:vanish w:val="0"/>')
        + f'</w:p><w:p><w:pPr><w:pStyle w:val="Key"/></w:pPr>{run("never")}</w:p>'
    )
    assert text("a.docx", docx(body, styles=styles)) == "Owls hunt"


def test_open_document_loses_its_hidden_text(text):
    shared = (
        '<style:style style:name="Key"><style:text-properties text:display="none"/></style:style>'
    )
    own = '<style:style style:name="T1" style:parent-style-name="Key"/>'
    body = (
        '<text:p>Owls <text:span text:style-name="T1">never<text:note><text:note-body>never'
        '</text:note-body></text:note></text:span>hunt<text:hidden-text text:is-hidden="true">'
        'never</text:hidden-text></text:p><text:section text:display="none"><text:p>never</text:p>'
        '</text:section><text:p><text:hidden-paragraph text:is-hidden="true"/>never</text:p>'
    )
    parts = {"content.xml": open_document(body, own), "styles.xml": open_document("", shared)}
    assert text("a.odt", zipped(parts)) == "Owls hunt"


def test_note_marks_in_word_and_in_articles(text):
    raised = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>{}</w:t></w:r>'
    body = f"<w:p><w:r><w:t>owls</w:t></w:r>{raised.format(1)}{raised.format(2)}</w:p>"
    assert text("a.docx", docx(body)) == "owls 12"
    assert text("a.xml", "<article><p>owls<xref>1</xref> hunt</p></article>") == "owls 1 hunt"


@pytest.mark.parametrize(
    "body",
    [
        "owls <app><rdg>eat</rdg><lem>hunt</lem><wit>A</wit><note>so B</note></app> voles",
        "owls <app><rdg wit='#A'>hunt</rdg><rdg wit='#B'>eat</rdg></app> voles",
        "owls <app><rdgGrp><rdg>eat</rdg></rdgGrp><rdgGrp><lem>hunt</lem></rdgGrp></app> voles",
        "<app><lem>owls <app><lem>hunt</lem><rdg>eat</rdg></app></lem><rdg>no</rdg></app> voles",
        "owls <app><lem/><rdg>never</rdg></app> hunt voles",
        "owls hunt <app from='#a'><lem>hunt</lem><rdg>eat</rdg></app> voles",
        "owls hunt voles <listApp><app><lem>hunt</lem></app></listApp>",
        "owls h<choice>\n <orig>v</orig>\n <reg>u</reg>\n</choice>nt voles",
        "owls <choice><unclear>hunt</unclear><unclear>hurt</unclear></choice> voles",
        "owls <choice><abbr>hnt</abbr><expan>h<ex>u</ex>nt</expan></choice> voles",
        "owls hu<subst>\n<del>r</del>\n<add>n</add>\n</subst>t voles",
        "owls <gap><desc>a stain</desc></gap> hunt vo-<lb break='no'/>les",
        "<sp who='#k'><speaker>KEEPER</speaker><l>owls hunt voles</l></sp>",
    ],
    ids=range(13),
)
def test_tei_gives_one_reading(text, body):
    tei = f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><p>{body}</p></body></text></TEI>'
    assert text("a.xml", tei) == "owls hunt voles"


def test_open_document(text):
    body = (
        "<text:tracked-changes><text:deletion><text:p>never</text:p></text:deletion>"
        "</text:tracked-changes><text:h>Owls</text:h><text:p>h<text:span>un</text:span>t<text:note>"
        "<text:note-citation>1</text:note-citation><text:note-body><text:p>At night</text:p>"
        '</text:note-body></text:note><text:s/>voles<text:span text:style-name="T1">2</text:span>'
        "<office:annotation><text:p>remark</text:p></office:annotation><text:line-break/>and"
        "<text:tab/>mice<draw:frame><svg:desc>a barn</svg:desc></draw:frame></text:p>"
        "<table:table-cell><text:p>left</text:p></table:table-cell>"
    )
    style = (
        '<style:style style:name="T1"><style:text-properties style:text-position="super 58%"/>'
        "</style:style>"
    )
    content = open_document(body, style)
    expected = "Owls\n\nhunt voles 2\nand mice\n\nleft\n\nAt night"
    assert text("a.odt", zipped({"content.xml": content})) == expected
    with pytest.raises(sc.SplogError, match="locked"):
        text("a.odt", zipped({"content.xml": "?", "META-INF/manifest.xml": "<encryption-data/>"}))


def test_open_document_follows_no_entity(text, write):
    secret = write("secret.txt", "private")
    head = f'<!DOCTYPE d [<!ENTITY s SYSTEM "{secret.as_uri()}">]>'
    content = head + open_document("<text:p>owls &s; hunt</text:p>")
    assert text("a.odt", zipped({"content.xml": content})) == "owls hunt"


@pytest.mark.parametrize(
    ("body", "read"),
    [
        (rb"\f0 caf\'e9 {\f1 \'ea\'ee\'f2} {\f2 \'94" b"\r\n" rb"\'4c}", "café кот 猫"),
        (rb"\uc1 \u1089?\u1086?\u1074?\u1072? \u-10179?\u-8704?", "сова 😀"),
        (
            rb"one\par two\line three\par left\cell right\cell\row",
            "one\n\ntwo\nthree\n\nleft\n\nright",
        ),
        (rb'{\field{\*\fldinst{HYPERLINK "http://site.test"}}{\fldrslt{\ul owls}}}', "owls"),
        (rb"{\header Gazette}owls {\deleted never }hunt{\*\annotation remark}", "owls hunt"),
        (rb"owls{\super\fs16 1}{\*\footnote at night} hunt", "owls 1 at night hunt"),
        (b"owls {\\pict\\bin4 }\0\1{}{\\pict\n" + b"ff00\n" * 99 + b"}hunt", "owls hunt"),
        (rb"C:\\line \{a\}; 1{\super st}", r"C:\line {a}; 1st"),
        (rb"owls {\b\v never {\i n\'e9\u233?\emdash\{}}hunt \vertalt voles", "owls hunt voles"),
        (rb"owls \b\v never\par\v0 hunt \v1 never\plain  voles", "owls hunt  voles"),
    ],
    ids=range(10),
)
def test_rich_text(text, body, read):
    fonts = rb"{\fonttbl{\f0 Arial;}{\f1\fcharset204 Arial;}{\f2\fcharset128 Mincho;}}"
    assert text("a.rtf", rb"{\rtf1\ansi\ansicpg1252" + fonts + body + b"}") == read


SUBRIP = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<font color="red">Owls</font>
hunt

2
00:00:03,000 --> 00:00:04,000 X1:10 X2:20
1984

3
00:00:05,000 --> 00:00:06,000

4
00:00:07,000 --> 00:00:08,000
if 1 < 2
"""
WEB = """WEBVTT - a title
Kind: captions

STYLE
::cue { color: red }

3f2a/1-0
00:01.000 --> 00:02.000 line:0
<v.loud First>Owls &amp; foxes</v>

NOTE checked
twice

00:03.000 --> 00:04.000
<v First>hunt<00:03.500><c> voles</c>

a name
00:05.000 --> 00:06.000
<v Second><ruby>猫<rt>ねこ</rt></ruby>
"""


def cues(*texts):
    timed = (f"00:0{n}.000 --> 00:0{n}.900\n{text}" for n, text in enumerate(texts))
    return "\n\n".join(["WEBVTT", *timed])


@pytest.mark.parametrize(
    ("name", "content", "read"),
    [
        ("a.srt", SUBRIP, "Owls hunt\n1984\nif 1 < 2"),
        ("a.txt", SUBRIP.replace("\n", " \r\n"), "Owls hunt\n1984\nif 1 < 2"),
        ("a.vtt", WEB, "Owls & foxes\nhunt voles\n\n猫"),
        ("a.srt", WEB.replace("\n", " \n"), "Owls & foxes\nhunt voles\n\n猫"),
        ("a.sbv", "0:00:01.000,0:00:02.000\nOwls\n\n0:00:03.000,0:00:04.000\nhunt", "Owls\nhunt"),
        ("a.vtt", cues(" \nowls", "owls\n ", "owls\nhunt", "hunt\nvoles"), "owls\nhunt\nvoles"),
        ("a.vtt", cues("Owls\n\nhunt", "voles").replace(".", ","), "Owls hunt\nvoles"),
        ("a.vtt", cues("No.", "No.", "No."), "No.\nNo.\nNo."),
        (
            "a.vtt",
            cues("Chair: Owls", "Chair: hunt", "Guest 2: Do they?"),
            "Owls\nhunt\n\nDo they?",
        ),
        ("a.srt", SUBRIP.replace("\n", "\n\n"), "Owls hunt\n1984\nif 1 < 2"),
        ("a.srt", "0:00:01,0 --> 0:00:02,0\n1984\n\n0:00:03,0 --> 0:00:04,0\nOwls", "1984\nOwls"),
        ("a.txt", "[00:01.000 --> 00:02.000]  Owls\n[00:02.000 --> 00:03.000]  hunt", "Owls\nhunt"),
        ("a.srt", SUBRIP.replace("00:00:04,000", "soon"), "Owls hunt\n1984\nif 1 < 2"),
        ("a.srt", "Title\n1\n0:01 --> 0:02\nOwls\n2\n0:0:2:5 --> 0:0:3:0\nhunt", "Owls\nhunt"),
        ("a.vtt", cues("Owls", "hunt").removeprefix("WEBVTT"), "Owls\nhunt"),
    ],
    ids=range(15),
)
def test_subtitles_give_the_words_alone(text, name, content, read):
    assert text(name, content) == read


@pytest.mark.parametrize("said", ["10:30 -> 11:00", "10:30 --> 11:00 is free", "from 9 --> 10"])
def test_a_spoken_arrow_is_no_timing(write, said):
    subrip = (
        f"1\n00:00:01,000 --> 00:00:02,000\n{said}\nOwls\n\n2\n00:00:03,000 --> 00:00:04,000\nhunt"
    )
    for name, content in (("a.srt", subrip), ("a.vtt", cues(f"{said}\nOwls", "hunt"))):
        corpus = sc.read(write(name, content), split="none")
        assert (corpus.texts, corpus.receipt.notices) == ((f"{said} Owls\nhunt",), ())


def test_a_cue_that_cannot_be_read_is_reported(write):
    faulty = cues("Owls", "hunt").replace("00:01.900", "soon")
    corpus = sc.read(write("a.vtt", faulty), split="none")
    assert "1 cue could not be read" in corpus.receipt.notices[0]
    with pytest.raises(sc.SplogError, match=r"name it \.txt"):
        sc.read(write("b.srt", "Only words"))
