"""One small corpus, saved in every supported way."""

import gzip
import json
from html import escape

from tests.reading.downloads import europresse, factiva, nexis, nexis_uni
from tests.reading.files import (
    delimited,
    docx,
    epub,
    message,
    open_document,
    parquet,
    pdf,
    tarred,
    word_paragraph,
    workbook,
    zipped,
)
from tests.reading.workbooks import ods, xls

TEXTS = {
    "a": "Owls hunt voles, and owls rest at the café",
    "b": "Voles dig; a naïve fox won’t find voles & mice",
    "c": 'The fox said "hunt" to 3 mice',
}
ROWS = [["id", "text"], *TEXTS.items()]
RECORDS = [{"id": name, "text": text} for name, text in TEXTS.items()]

TABLES = {
    "a.csv": delimited(ROWS).encode(),
    "a.tsv": delimited(ROWS, "\t").encode(),
    "a.csv.gz": gzip.compress(delimited(ROWS).encode(), mtime=0),
    "a.xlsx": workbook(data=ROWS),
    "a.xls": xls(data=ROWS),
    "a.ods": ods(data=ROWS),
    "a.nbib": "".join(f"PMID- {k}\nAB  - {t}\n\n" for k, t in TEXTS.items()).encode(),
    "a.js": f"window.YTD.tweets.part0 = {json.dumps([{'tweet': r} for r in RECORDS])}".encode(),
    "starred.txt": "".join(f"**** *id_{k}\n{t}\n" for k, t in TEXTS.items()).encode(),
    "records.xml": "<rows>{}</rows>".format(
        "".join(f'<row id="{k}">{escape(t)}</row>' for k, t in TEXTS.items())
    ).encode(),
    "a.json": json.dumps(RECORDS).encode(),
    "a.jsonl": "\n".join(map(json.dumps, RECORDS)).encode(),
    "a.parquet": parquet(RECORDS),
    "a.ris": "".join(
        f"TY  - JOUR\nID  - {k}\nAB  - {t}\nER  - \n" for k, t in TEXTS.items()
    ).encode(),
    "a.bib": "".join(f"@misc{{{k},\n abstract = {{{t}}}}}\n" for k, t in TEXTS.items()).encode(),
    "a.tar": tarred({f"{name}.txt": text for name, text in TEXTS.items()}, ""),
    "a.zip": zipped({f"{name}.txt": text for name, text in TEXTS.items()}),
}
# These name their documents themselves.
ARTICLES = [
    ("", "The Barn Gazette", f"March {day}, 2021", text)
    for day, text in enumerate(TEXTS.values(), 1)
]
EXPORTS = {
    "nexis.txt": nexis(ARTICLES).encode(),
    "nexis.docx": docx("".join(map(word_paragraph, nexis_uni(ARTICLES).split("\n")))),
    "factiva.html": factiva(ARTICLES).encode(),
    "europresse.html": europresse(ARTICLES).encode(),
    "_chat.txt": "".join(f"[3/14/21, 9:05:00 PM] Ines: {t}\n" for t in TEXTS.values()).encode(),
    "slack.zip": zipped(
        {
            "users.json": '[{"id": "U1", "name": "ines"}]',
            "barn/2021-03-14.json": json.dumps(
                [
                    {"type": "message", "user": "U1", "ts": f"161571600{n}.000100", "text": text}
                    for n, text in enumerate(TEXTS.values())
                ]
            ),
        }
    ),
}
DOCUMENTS = {
    "txt": str.encode,
    "md": lambda text: f"---\ntags: [barn]\n---\n## {text}".encode(),
    "html": lambda text: f"<html><script>x</script><p>{escape(text)}</p></html>".encode(),
    "xml": lambda text: f"<TEI><teiHeader>x</teiHeader><p>{escape(text)}</p></TEI>".encode(),
    "docx": lambda text: docx(word_paragraph(text)),
    "odt": lambda text: zipped({"content.xml": open_document(f"<text:p>{escape(text)}</text:p>")}),
    "rtf": lambda text: rb"{\rtf1\ansi %s}" % b"".join(rb"\u%d?" % ord(c) for c in text),
    "srt": lambda text: f"1\n00:00:01,000 --> 00:00:02,000\n<i>{text}</i>\n".encode(),
    "eml": lambda text: bytes(message(text, Subject="Notes", Date="6 Jan 2025 10:00 +0100")),
    "pdf": pdf,
    "epub": epub,
}
