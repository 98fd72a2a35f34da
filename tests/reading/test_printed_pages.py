"""What printing adds to a text: hyphens, running heads and page numbers."""

import io

import pytest
from reportlab.pdfgen.canvas import Canvas

import splogcore as sc
from splogcore.reading.formats.pdf import warnings_about
from tests.reading.files import pdf

BIRDS = ("owl", "kite", "hawk", "crow", "wren", "gull", "tern", "rook")
TYPESET = "barley meadow hunting: bar-\nley mea-\ndow hunt-\ning. "
MENDED = "barley meadow hunting: barley\nmeadow\nhunting.\n"
BODIES = [f"The {bird} hunts" for bird in BIRDS]


def laid_out(pages, turned=False):
    """Each page is a list of (height, line), drawn in that order."""
    stream = io.BytesIO()
    canvas = Canvas(stream, pagesize=(800, 800))
    for page in pages:
        if turned:
            canvas.setPageRotation(90)
            canvas.transform(0, 1, -1, 0, 800, 0)
        for height, line in page:
            canvas.drawString(50, height, line)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


@pytest.fixture
def read(write):
    return lambda name, content: sc.read(write(name, content), split="none")


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("a mid-\nnight hunt at midnight", "a midnight\nhunt at midnight"),
        ("a long-\nterm plan, Long-term", "a long-term\nplan, Long-term"),
        ("with-\nout, with, out, without", "without,\nwith, out, without"),
        ("state-of-\nthe-art, state-of-the-art", "state-of-the-art,\nstate-of-the-art"),
        ("MID-\nNIGHT midnight", "MIDNIGHT\nmidnight"),
        ("Mäu- \n  se\njagen Mäuse, сова, со-\nва", "Mäuse\njagen Mäuse, сова, сова"),
        ("soft\u00ad\nly", "softly"),
        (f"{TYPESET}noc-\nturnal in-\nsects", f"{MENDED}nocturnal\ninsects"),
        (f"{TYPESET}sea-\nlion at sea", f"{MENDED}sea-\nlion at sea"),
        (f"{TYPESET}North-\nEast e-\nmail", f"{MENDED}North-\nEast e-\nmail"),
        (f"{TYPESET}pre-\nand post-war, and", f"{MENDED}pre-\nand post-war, and"),
    ],
    ids=range(11),
)
def test_broken_words_are_mended_by_the_evidence(read, written, mended):
    assert read("a.txt", written).texts == (mended,)


@pytest.mark.parametrize(
    "written",
    [
        "Likes-\nquiet rooms and a wheelchair-\nfriendly door\nDislikes-\nstairs",
        "well-\nknown, as well as known",
        "owls--\nvoles -\nmice 3-\n4 ends-\n\nhere",
        "cons-\nnoise\n" * 60 + "end",
    ],
    ids=range(4),
)
def test_without_evidence_nothing_is_joined(read, written):
    corpus = read("a.txt", written)
    assert (corpus.texts, corpus.receipt.notices) == ((written,), ())


def test_another_file_gives_evidence(write):
    corpus = sc.read([write("a.pdf", pdf("a mid-\nnight hunt")), write("b.md", "At midnight")])
    assert corpus.texts == ("a midnight\nhunt", "At midnight")


def test_lines_that_are_documents_stay_apart(write):
    assert sc.read(write("a.txt", "in-\nto\ninto"), split="lines").texts == ("in-", "to", "into")


@pytest.mark.parametrize(
    "frame",
    [
        lambda n: [(770, "Barn Gazette"), (30, f"Page {n} of 8")],
        lambda n: [(770, f"{n + 40} Barn Gazette" if n % 2 else f"On owls {n + 40}")],
        lambda n: [(770, "Vol. 3, 2020"), (755, "Barn Gazette"), (30, f"- {n} -")] * (n > 1),
        lambda n: [(30, ["i", "ii", "iii", "iv", "1", "2", "3", "4"][n - 1])],
        lambda n: [(770, f"{'Owls' if n < 8 else 'Index'} {n}")],
    ],
    ids=range(5),
)
@pytest.mark.parametrize("turned", [False, True])
def test_running_heads_and_page_numbers_are_left_out(read, frame, turned):
    pages = [[*frame(n), (700, body)] for n, body in enumerate(BODIES, 1)]
    corpus = read("a.pdf", laid_out(pages, turned))
    assert corpus.texts == ("\n\n".join(BODIES),)
    assert "Running heads and page numbers were left out, such as" in corpus.receipt.notices[0]


def test_text_that_only_resembles_a_head_stays(read):
    pages = [f"CHAIR\n{body}\nCHAIR\n{body} again\n{1990 + 7 * n}" for n, body in enumerate(BODIES)]
    assert read("a.pdf", pdf(*pages)).texts == ("\n\n".join(pages),)
    assert read("b.pdf", pdf("A form", "A form")).texts == ("A form\n\nA form",)


def test_a_word_is_joined_across_a_page_and_its_heads(read):
    file = pdf("Gazette\nA long-term mid-\n1", "Gazette\nnight, a long-\nterm midnight hunt\n2")
    assert read("a.pdf", file).texts == ("A long-term midnight,\na long-term\nmidnight hunt",)


def test_a_raised_note_mark_leaves_its_word(read):
    stream = io.BytesIO()
    canvas = Canvas(stream)
    line = canvas.beginText(50, 700)
    for rise, piece in [(0, "B12 helps owls"), (4, "3"), (0, " hunt")]:
        line.setRise(rise)
        line.textOut(piece)
    canvas.drawText(line)
    canvas.save()
    assert read("a.pdf", stream.getvalue()).texts == ("B12 helps owls 3 hunt",)


def test_shredded_text_gets_a_notice(read):
    assert "Latin script looks shredded" in read("a.pdf", pdf("O w l s h u n t")).receipt.notices[0]


@pytest.mark.parametrize(
    ("whole", "shredded", "script"),
    [
        ("किसान दिन में खेत पर काम किया", "िकसान िदन में खेत पर काम िकया", "Devanagari"),
        ("البومة تصيد في ليلة باردة طويلة", "ةموبلا ديصت يف ةليل ةدراب ةليوط", "Arabic"),
        ("猫は 一日中 家で 静かに 寝て いる", "猫 は 一 日 中 寝 て い る", "Chinese or Japanese"),
        (
            "\uf0b7 a fox and I sat by it",
            "o\ue001ce \ue002\ue003 sta\ue001 a\ue001x by it now",
            "Latin",
        ),
    ],
)
def test_shredding_is_told_from_whole_text(whole, shredded, script):
    assert f"{script} script looks shredded" in next(warnings_about(shredded))
    cautions = ["Devanagari script often comes out of a PDF garbled. Look the words over."]
    assert list(warnings_about(whole)) == cautions * (script == "Devanagari")
