import random

import pytest

import splogcore as sc

SENTENCES = {
    "cp1252": [
        "café",
        "São João não é ação",
        "Größe über Maß",
        "it’s “fine” – £5",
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


def test_utf8_with_a_bad_byte_gets_a_notice_whose_remedy_works(write):
    half = "кошка спит " * 10
    path = write("a.txt", half.encode() + b"\xff" + half.encode())
    assert "choose the encoding: utf-8" in sc.read(path).receipt.notices[0]
    corpus = sc.read(path, encoding="utf-8")
    assert corpus.texts == (f"{half}\ufffd{half}".strip(),)
    assert "1 character could not be read" in corpus.receipt.notices[0]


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
