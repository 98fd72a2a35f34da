from datetime import datetime

import pytest

import splogcore as sc
from tests.reading.files import message, zipped

POSTMARK = b"From desk at example.org  Mon Jan  6 09:00:00 2025\n"


def raw(headers, body):
    return b"From: desk@example.org\n" + headers + b"\n\n" + body


def test_a_message_is_named_by_its_file_and_has_its_headers_as_columns(write):
    subject = "Chouettes à l’affût, with far more words in the subject than in the body " * 2
    mail = message("Yes", Subject=subject.strip(), Date="Mon, 6 Jan 2025 10:00:00 +0100")
    corpus = sc.read(write("a.zip", zipped({"in/a.eml": bytes(mail), "out/b.txt": "No"})))
    assert (corpus.ids, corpus.texts) == (("in/a", "out/b"), ("Yes", "No"))
    row = corpus.metadata.iloc[0]
    assert (row["from"], row["subject"]) == ("desk@example.org", subject.strip())
    assert (row["date"], row["folder"]) == (datetime(2025, 1, 6, 10), "in")


def test_metadata_finds_a_message_by_its_file_name(write):
    files = {
        "a.eml": bytes(message("Yes")),
        "b.txt": "No",
        "metadata.csv": "file,n\na.eml,1\nb.txt,2",
    }
    assert sc.read(write("a.zip", zipped(files))).metadata["n"].tolist() == [1, 2]


def test_one_alternative_is_read_and_no_attachment(write):
    mail = message("Owls hunt")
    mail.add_alternative("<p>Owls hunt</p>", subtype="html")
    mail.add_attachment("A list", filename="list.txt")
    mail.add_attachment(b"\x89PNG", "image", "png", disposition="inline")
    mail.add_attachment("Voles dig", disposition="inline")
    corpus = sc.read(write("a.eml", bytes(mail)), split="none")
    assert corpus.texts == ("Owls hunt\n\nVoles dig",)
    assert corpus.receipt.notices == ("Attachments to mail were not read.",)


@pytest.mark.parametrize(
    ("plain", "rich", "is_stub"),
    [
        ("Your program cannot show this.", "The owls have left the barn for the old mill.", True),
        ("", "Owls hunt", True),
        ("The owls have left the barn for the old mill.", "See the picture online", False),
        ("Owls hunt *voles*\n> Do they?", "Owls hunt <b>voles</b><p>Do they? Sent today", False),
    ],
)
def test_a_stub_does_not_replace_the_message(write, plain, rich, is_stub):
    mail = message(plain)
    mail.add_alternative(rich, subtype="html")
    assert sc.read(write("a.eml", bytes(mail)), split="none").texts == (rich if is_stub else plain,)


@pytest.mark.parametrize(
    ("kind", "body", "text"),
    [
        (b"text/html; charset=utf-8", b"<style>p{}</style><p>caf&eacute;", "café"),
        (b"text/plain; charset=iso-8859-1", b"it\x92s", "it’s"),
        (b"text/plain; charset=us-ascii", "café".encode(), "café"),
        (b"text/plain; charset=unknown-8bit", "кошка спит".encode("cp1251"), "кошка спит"),
        (b"text/plain; charset=ISO-2022-JP", "猫が好き".encode("iso2022_jp"), "猫が好き"),
        (b"text/plain; charset=ks_c_5601-1987", "고양이".encode("cp949"), "고양이"),
        (b"text/plain\nContent-Transfer-Encoding: base64", b"T3ds\ncw==", "Owls"),
        (b"text/plain; format=flowed; delsp=yes", b"mid \nnight\n-- \nDesk", "midnight\n-- \nDesk"),
        (b"text/plain\nContent-Transfer-Encoding: Quoted-Printable ", b"O=77= \nls", "Owls"),
        (b"text/plain; charset=iso-8859-1", "très tôt".encode(), "très tôt"),
        (b"text/plain; charset=utf-8", "кошка спит".encode("koi8_r"), "кошка спит"),
        (b"text/plain; charset=utf-16", b"Owls hunt.", "Owls hunt."),
        (b"text/plain; charset=utf-8", b"caf\xe9", "caf\ufffd"),
    ],
    ids=range(13),
)
def test_a_body_is_decoded_as_it_declares_unless_that_is_wrong(write, kind, body, text):
    content = raw(b"Content-Type: " + kind, body).replace(b"\n", b"\r\n")
    assert sc.read(write("a.eml", content), split="none").texts == (text,)


@pytest.mark.parametrize("name", ["a.mbox", "Inbox", "2025-January.txt"])
def test_a_mailbox_accounts_for_every_message(write, name):
    messages = [
        raw("Subject: café".encode(), b">From here\n\nFrom 10:30 on, owls hunt"),
        raw(b"Content-Type: multipart/encrypted; boundary=x", b"--x\n\n?\n--x--"),
        raw(b"Subject: nothing", b""),
        raw(b"Date: one day", b"Voles dig"),
    ]
    corpus = sc.read(write(name, b"".join(POSTMARK + one + b"\n\n" for one in messages)))
    assert corpus.ids == ("1", "4")
    assert corpus.texts == ("From here\n\nFrom 10:30 on, owls hunt", "Voles dig")
    assert corpus.metadata["subject"][0] == "café"
    assert [one.name for one in corpus.receipt.set_aside] == [f"{name} message 2", "3"]
    assert "one day, could not be read" in corpus.receipt.notices[-1]


def test_mail_is_told_from_a_letter(write):
    letter = "From: the desk\nTo: all\n\nOwls hunt"
    kept = raw(b"Message-ID: <1@example.org>", b"Voles dig")
    apple = b"60\n" + kept + b"\n<?xml version='1.0'?><plist/>"
    corpus = sc.read([write("a.txt", letter), write("b", kept), write("c.emlx", apple)])
    assert corpus.texts == (letter, "Voles dig", "Voles dig")
    assert "read as mail" in corpus.receipt.notices[0]
    assert sc.read(write("b", kept), sheet="none", split="none").texts == (kept.decode(),)
    with pytest.raises(sc.SplogError, match="does not begin with mail headers"):
        sc.read(write("a.eml", "Owls hunt"))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Совы охотятся ночью, а днём спят в дуплах старых деревьев.", "cp1251"), ("Été", "cp1252")],
)
def test_the_label_latin_1_is_believed_unless_it_gives_no_words(write, text, encoding):
    mail = raw(b"Content-Type: text/plain; charset=iso-8859-1", text.encode(encoding))
    assert sc.read(write("a.eml", mail), split="none").texts == (text,)
