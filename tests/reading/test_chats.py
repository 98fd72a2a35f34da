"""Exports of WhatsApp and Slack."""

import json
from datetime import datetime

import pytest

import splogcore as sc
from tests.reading.files import pdf, zipped

STAMPS = [
    "14/03/2021, 21:05 - ",
    "3/14/21, 9:05\u202fPM - ",
    "14.03.21, 21:05 - ",
    "14.03.21,\xa021:05\xa0-\xa0",
    "14.03.21, 9:05 abends - ",
    "14/3/21 9:05 p.\xa0m. - ",
    "14/03/2021 à 21:05 - ",
    "14-03-2021 21:05 - ",
    "14.3.2021 klo 21.05 - ",
    "2021-03-14, 9:05 p.m. - ",
    "2021/3/14 下午9:05 - ",
    "2021. 3. 14. 오후 9:05 - ",
    "١٤/٣/٢٠٢١، ٩:٠٥ م - ",
    "[14/03/2021, 21:05:00] ",
    "[3/14/21, 9:05:00\u202fPM] ",
    "[14.03.21 21:05:00] ",
    "14/03/2021, 21:05:00: ",
]


@pytest.mark.parametrize("stamp", STAMPS)
def test_a_message_is_a_document(write, stamp):
    lines = [
        "Messages and calls are end-to-end encrypted.",
        "Ines: Plan: owls\n\nat 21:05 - sharp",
        'Ines changed the subject from "Owls" to "Owls: more"',
        "\u202a+00 1234\u202c: Voles <3",
    ]
    corpus = sc.read(write("a.txt", "".join(f"{stamp}{line}\n" for line in lines)))
    assert corpus.texts == ("Plan: owls\n\nat 21:05 - sharp", "Voles <3")
    assert corpus.metadata.to_dict("list") == {
        "date": [datetime(2021, 3, 14, 21, 5)] * 2,
        "sender": ["Ines", "+00 1234"],
    }
    assert [one.name for one in corpus.receipt.set_aside] == ["a.txt line 1", "a.txt line 5"]


def test_midnight_and_noon(write):
    chat = "3/14/21, 12:05 AM - Ines Varga: Owls\n3/14/21, 12:05 PM - Tom Reed: Voles"
    assert sc.read(write("a.txt", chat)).metadata["date"].dt.hour.tolist() == [0, 12]


@pytest.mark.parametrize(
    ("stamp", "own", "typed"),
    [
        (
            STAMPS[0],
            ["<Medien ausgeschlossen>", "This message was deleted", "plan.pdf (file attached)"],
            ["IMG-20210314-WA0001.jpg (bijlage)\nOwls", "Owls <This message was edited>"],
        ),
        (
            f"\u200e{STAMPS[13]}",
            ["\u200eBild weggelassen", "plan.pdf • \u200e2 pages \u200e<attached: plan.pdf>"],
            ["Owls \u200eBild weggelassen", "Owls \u200e<attached: 01-PHOTO.jpg>"],
        ),
    ],
    ids=["Android", "iOS"],
)
def test_a_zip_gives_only_what_was_typed(write, stamp, own, typed):
    chat = "".join(f"{stamp}Ines: {line}\n" for line in own + typed)
    corpus = sc.read(write("a.zip", zipped({"_chat.txt": chat, "plan.pdf": pdf("A plan")})))
    assert corpus.texts == ("Owls", "Owls")
    lines = [f"_chat.txt line {n + 1}" for n in range(len(own))]
    assert [one.name for one in corpus.receipt.set_aside] == ["plan.pdf", *lines]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("chat.txt", "2021-03-14 21:05:00 - INFO: started\n2021-03-14 21:06:00 - ERROR: stopped"),
        ("a.txt", "14/03/2021, 21:05 - Weather: rain\n15/03/2021, 08:00 - Note: ask on WhatsApp"),
        ("a.txt", "14/03/2021, 21:05 - Saw an owl\n15/03/2021, 08:00 - Saw a vole"),
        ("whatsapp.txt", "She showed me this:\n14/03/2021, 21:05 - Ines Varga: Owls"),
    ],
    ids=range(4),
)
def test_a_log_or_a_diary_is_no_chat(write, name, text):
    assert sc.read(write(name, text), split="none").texts == (text,)


def day(*messages):
    return json.dumps(
        [
            {"type": "message", "user": "U1", "ts": f"161571600{n}.000100", **one}
            for n, one in enumerate(messages)
        ]
    )


def test_slack_gives_what_was_typed(write):
    files = {
        "users.json": '[{"id": "U1", "name": "ines", "real_name": "Ines Varga"}]',
        "channels.json": '[{"id": "C1", "name": "barn"}]',
        "integration_logs.json": "[]",
        "barn/2021-03-14.json": day(
            {"text": "<@U1> has joined the channel", "subtype": "channel_join"},
            {"text": "<!here> <@U1><@U9> &amp;lt; <#C1|> &gt; <https://a.test|owls>"},
            {"text": "", "files": [{"title": "A picture"}]},
        ),
        "barn/2021-03-15.json": "[{",
        "barn/2021-03-16.json": "[]",
        "mill/2021-03-14.json": day(
            {"text": "Voles", "user": "U2", "user_profile": {"real_name": "Tom Reed"}}
        ),
    }
    corpus = sc.read(write("a.zip", zipped({f"export/{k}": v for k, v in files.items()})))
    assert corpus.texts == ("@here @Ines Varga &lt; #barn > owls", "Voles")
    assert corpus.metadata.to_dict("list") == {
        "date": [datetime(2021, 3, 14, 10, 0, 1), datetime(2021, 3, 14, 10)],
        "sender": ["Ines Varga", "Tom Reed"],
        "channel": ["barn", "mill"],
    }
    assert [one.name.removeprefix("export/") for one in corpus.receipt.set_aside] == [
        "channels.json",
        "integration_logs.json",
        "users.json",
        "barn/2021-03-14.json message 1",
        "barn/2021-03-15.json",
        "barn/1615716002.000100",
    ]


def test_other_records_named_for_their_day_are_not_slack(write):
    files = {
        "users.json": '[{"text": "Owls"}]',
        "a/2021-03-14.json": '[{"text": "Voles", "ts": 1}]',
    }
    assert sc.read(write("a.zip", zipped(files))).texts == ("Voles", "Owls")
