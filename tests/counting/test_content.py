"""What looks like clutter, but is counted with no flag given. The texts are model-written."""

import random

import pandas as pd
import pytest

import splogcore as sc
from splogcore.counting.cleaning import cleaned
from tests.counting.test_needs import prose

PANTRY = ["1 tsp salt", "2 cups plain flour", "olive oil for frying", "3 large eggs", "butter"]
PANTRY += ["a pinch of nutmeg", "freshly ground black pepper", "juice of one lemon"]
REFRAIN = "Row the boat home, my love\nRow it over the bay"
ANSWERS = ["billing and refunds", "parcels that never came", "my own account"]
OUTLOOK = "From: Ada Quill <ada@x.example>\nSent: Monday\nTo: Desk\nSubject: Voles"
GMAIL = OUTLOOK.replace("Sent", "Date")


def filled(layout, number=40):
    def text(n):
        return layout.format(
            title=prose(1, 2, n)[0],
            prose=prose(1, 30, n)[0],
            verse="\n".join(prose(4, 5, n)),
            more="\n".join(prose(4, 5, n + number)),
            pantry="\n".join(random.Random(n).sample(PANTRY, 5)),
            answer=ANSWERS[n % 3],
            refrain=REFRAIN,
        )

    return [text(n) for n in range(number)]


def left(texts):
    return [" ".join(text.split()) for text in cleaned(texts, sc.count(texts).cleaning)]


@pytest.mark.parametrize("number", [4, 12, 300])
@pytest.mark.parametrize(
    "layout",
    [
        "{title}\n\n{pantry}\n\n{prose}",
        "{title}\n{pantry}\nsalt and pepper to taste",
        "{pantry}\n{prose}\nServe with warm bread.",
        "{title}\nbutter for the tin\n{prose}",
        "{verse}\n\n{refrain}\n\n{more}\n\n{refrain}",
        "{verse}\n\n{refrain}",
        "{refrain}\n\n{verse}",
        "Topic: {answer}\n{prose}\nStatus: waiting for parts",
        "{prose}\nWhat was it about?\n{answer}\n{title}",
        "{verse}\n--\n{more}",
        "{prose}\n\n--\n\n{title}\n\n{more}",
    ],
)
def test_recipes_songs_and_forms_lose_nothing(layout, number):
    texts = filled(layout, number)
    assert left(texts) == [" ".join(text.split()) for text in texts]


@pytest.mark.parametrize(
    ("layout", "kept"),
    [
        ("{title}\n{pantry}\n{prose}\n\n© The Zebra Kitchen", "{title}\n{pantry}\n{prose}"),
        ("{verse}\n--\n{more}\n\nada@zebra.example", "{verse}\n--\n{more}"),
        ("Zebra Times\nHome\nSport\n{prose}\nAbout us\nWork for us", "{prose}"),
        ("{title}\nHome\nSport\n{prose}\nWork for us\n{title}", "{title}\n{prose}\n{title}"),
        ("{title}\nBy Ada Quill\n{prose}\nStory continues\n{prose}", "{title}\n{prose}\n{prose}"),
        ("Hello {title},\n{prose}\n--\n{more}", "Hello {title},\n{prose}"),
        ("{prose}\n--\n{more}\nWrite to ada@x.example any time", "{prose}"),
        ("{prose}\nAlle Rechte vorbehalten.\n{title}", "{prose}\n{title}"),
        ("{prose}\nSubscribe to the Zebra Times\n{title}", "{prose}\n{title}"),
        ("{prose}\nTopic: {answer}\nEmail: ada@x.example", "{prose}\nTopic: {answer}"),
        ("{prose}\nRegards,\nKeeper of the zebra\n\n{title}", "{prose}\n{title}"),
        (
            "{title}\n2 cups plain flour\n{prose}\n-- \n{more}",
            "{title}\n2 cups plain flour\n{prose}",
        ),
    ],
)
def test_clutter_goes_and_the_content_beside_it_stays(layout, kept):
    assert left(filled(layout)) == [" ".join(text.split()) for text in filled(kept)]


def test_the_answer_that_ends_a_form_stays():
    assert "refunds" in sc.count(filled("{prose}\nWhat was it about?\n{answer}", 42)).terms


@pytest.mark.parametrize(
    "head",
    [
        f"FW: Voles\n\nYours?\n\n-----Original Message-----\n{OUTLOOK}\n\n",
        f"FYI\n\n________________\n{OUTLOOK}\n\n",
        f"Yours?\n\n{OUTLOOK.replace('Voles', 'FW: Voles')}\n\n",
        f"-----Original Message-----\n{OUTLOOK}\n\n",
        f"Yours?\n-- \nQuill\n\n---------- Forwarded message ---------\n{GMAIL}\n\n",
        f"Yours?\n\n----- Forwarded by Ada Quill on Monday -----\n{OUTLOOK}\n\n",
        f"Yours?\n\nBegin forwarded message:\n\n{GMAIL}\n\n".replace("\n", "\n> "),
        "Deins?\n\n-------- Weitergeleitete Nachricht --------\nVon: Ada Quill\nBetreff: Voles\n\n",
    ],
)
def test_a_forwarded_mail_is_counted_without_its_head_or_signature(head):
    replies = filled(f"{{prose}}\n-- \nQuill\n\n{OUTLOOK}\n\nzebra {{title}}")
    counts = sc.count([*replies, f"{head}Herons nest here.\n\n-- \nQuill"], min_docs=1)
    assert {"herons", "nest", "voles"} <= {*counts.terms}
    assert not {"zebra", "quill", "monday", "subject", "forwarded"} & {*counts.terms}


@pytest.mark.parametrize(
    "name",
    [
        "scipy.io",
        "scipy.io.wavfile",
        "System.IO.File",
        "java.net",
        "org.apache.commons.net.ftp",
        "self.logger.info",
        "self.model.net(x)",
        "user.org.name",
    ],
)
def test_a_dotted_name_is_no_address(name):
    texts = [f"{text} {name} at https://zebra.io or zebra.org" for text in prose(5)]
    assert left(texts) == [f"{text} {name} at or" for text in prose(5)]


@pytest.mark.parametrize("number", [10, 9_000])
def test_the_share_of_words_that_went_is_given(number):
    texts = [f"{text}\n> {'zebra ' * 10}" for text in prose(number)]
    assert sc.count(texts).notices[1] == "Cleaning left out about 25% of the words."


def test_a_trifle_is_not_given_as_nothing():
    assert "under 1% of the words" in sc.count([*prose(20), "n/a"]).notices[1]


@pytest.mark.parametrize("remove", ["auto", "none"])
def test_terminal_codes_are_never_counted(tmp_path, remove):
    texts = ["\x1b[1;32mowls\x1b(B\x1b[m hunt", "\x1b[38:5:9m\x1b[Kowl\x1b[m\x1b[Ks\x1b[2Ghunt"]
    pd.DataFrame({"text": texts}).to_parquet(path := tmp_path / "log.parquet")
    for source in (texts, path):
        study = sc.Study(source, remove=remove)
        assert study.counts().terms == ("hunt", "owls")
        assert len(study.concordance("owls")) == 2


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("the US FDA agreed", "us"),
        ("US NASA budgets fell", "us"),
        ("joint NATO US drills", "us"),
        ("US GDP", "us"),
        ("new WHO COVID advice", "who"),
        ("the NHS IT budget", "it"),
    ],
)
def test_an_acronym_counts_beside_another(text, term):
    assert term in sc.count([text], language="en").terms


def test_a_reply_that_speaks_of_forwarding_is_still_a_reply_and_initials_are_no_head():
    reply = f"I have forwarded it to billing.\n\n{OUTLOOK}\n\nzebra"
    terms = sc.count([reply, "AB: hello\nTR: herons"], remove="quoted-replies", min_docs=1).terms
    assert ("zebra" in terms, "billing" in terms, "tr" in terms) == (False, True, True)
