import random

import pytest

import splogcore as sc
from splogcore.reading.decoding import decode
from tests.reading.paragraphs import PARAGRAPHS

SENTENCES = {
    "cp1252": [
        "We met at the café by the station",
        "São João não é ação",
        "Größe über Maß",
        "it’s “fine” – and the ticket costs £5",
        "El niño está aquí",
    ],
    "cp1251": ["кошка спит", "Собака громко лает во дворе"],
    "shift_jis": ["猫が好きです", "犬は庭で大きな声で吠える"],
    "gbk": ["我喜欢猫和狗", "今天天气很好，我们去公园散步"],
    "cp1250": [
        "Příliš žluťoučký kůň běží přes řeku, který je mělký",
        "Żółta łódź płynie wzdłuż rzeki",
    ],
    "cp1254": ["Yaşlı kadın ağacın altında çay içiyor ve kuşları izliyor"],
    "cp949": ["고양이는 하루 종일 잠을 잔다"],
    "mac_roman": ["Le café était très fréquenté à côté de l’école"],
}
CASES = [(encoding, text) for encoding, texts in SENTENCES.items() for text in texts]


@pytest.mark.parametrize(("encoding", "text"), CASES)
def test_older_encodings_give_the_same_words(write, encoding, text):
    assert sc.read(write("a.txt", text.encode(encoding))).texts == (text,)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_with_or_without_a_mark(write, encoding):
    corpus = sc.read(write("a.csv", "id,text\r\nx,café\r\ny,кошка 猫\r\n".encode(encoding)))
    assert (corpus.ids, corpus.texts) == (("x", "y"), ("café", "кошка 猫"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_after_100_kb(write, encoding):
    text = "plain words " * 12_000 + "crème brûlée"
    corpus = sc.read(write("a.txt", text.encode(encoding)))
    assert corpus.texts == (text,)
    assert corpus.receipt.guesses[0].value == encoding


@pytest.mark.parametrize("before", [0, 700])
@pytest.mark.parametrize("encodings", PARAGRAPHS, ids="+".join)
def test_a_paragraph_is_read_whatever_ascii_stands_before_it(encodings, before):
    for paragraph in PARAGRAPHS[encodings]:
        text = "The bus was late again and the shop was shut\n" * before + paragraph
        for encoding in encodings:
            assert decode(text.encode(encoding)).text == text, encoding


@pytest.mark.parametrize("word", ["Müller", "€", "–", "😀", "+AGE-", "~{ab~}"])
def test_sound_utf8_is_never_taken_for_another_encoding(word):
    assert decode(f"the {word} is".encode()) == (f"the {word} is", "utf-8", 0, False)


@pytest.mark.parametrize("byte", [b"\xff", b"\xe9", b"\x92"])
@pytest.mark.parametrize("other", ["кошка спит", "one café", "猫が好き"])
def test_a_damaged_byte_garbles_no_other_row_and_is_reported(write, other, byte):
    corpus = sc.read(write("a.csv", f"id,text\na,{other}\nb,owls".encode() + byte + b" hunt\n"))
    assert corpus.texts == (other, "owls\ufffd hunt")
    assert "1 character could not be read" in corpus.receipt.notices[0]
    assert "replaced by \ufffd, the first in line 3" in corpus.receipt.notices[0]


def test_an_encoding_that_cannot_be_told_is_asked_for(write):
    path = write("a.txt", bytes(random.Random(0).choices([32, *range(192, 256)], k=500)))
    with pytest.raises(sc.SplogError, match="--encoding"):
        sc.read(path)
    assert sc.read(path, encoding="cp1252").texts == (path.read_bytes().decode("cp1252").strip(),)


@pytest.mark.parametrize("data", [b"cats dogs", b"\x1b[31mcats\x1b[0m dogs", b"cats dogs\x1a"])
def test_ascii_is_utf8_and_needs_no_notice(write, data):
    corpus = sc.read(write("a.txt", data))
    assert (corpus.texts, corpus.receipt.notices) == (("cats dogs",), ())
    assert corpus.receipt.guesses[0].value == "utf-8"


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("iso-8859-1", "cp1252", "it’s a café"),
        ("iso-8859-1", "utf-8", "café"),
        ("iso-8859-2", "iso8859_2", "łódź się"),
        ("windows-1257", "cp1257", "Rīga"),
    ],
)
def test_a_page_can_declare_its_encoding(write, declared, encoding, text):
    page = f"<meta charset={declared}><p>{text}".encode(encoding)
    assert sc.read(write("a.html", page)).texts == (text,)


@pytest.mark.parametrize("encoding", [None, "latin-1"])
def test_binary_junk_is_refused(write, encoding):
    with pytest.raises(sc.SplogError, match="binary data"):
        sc.read(write("a.txt", random.Random(0).randbytes(5000)), encoding=encoding)


def test_the_encoding_can_be_given(write):
    path = write("a.txt", b"one\ncaf\xe9")
    assert sc.read(path, encoding="cp1251").texts[1] == "cafй"
    with pytest.raises(sc.SplogError, match="Line 2 is not valid utf-8"):
        sc.read(path, encoding="utf-8")
