"""A WhatsApp chat, as Android and iOS export it: a document a message."""

import posixpath
import re
from collections import Counter

from splogcore.reading.formats.cell_text import table_of_records
from splogcore.reading.parts import File, ReadJob, ReceiptDraft, Table

_OWN = "\u200e"  # iOS puts this before all that the app itself wrote
_DIRECTIONS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_DATE = r"\d{1,4}[-./] ?\d\d?[-./] ?\d{1,4}"
_STAMP = re.compile(
    rf"(?m)^[\u200e\u200f]*+(?P<ios>\[)?\u200f?(?P<date>{_DATE})\.?[,،]?[^\S\n]"
    r"(?P<before>[^\d\n]{0,12})"
    r"(?P<hour>\d\d?)(?:[:.]| h )(?P<minute>\d\d)(?:[:.](?P<second>\d\d))?"
    r"(?P<after>[^\d\n\]:]{0,18}?)"
    r"(?(ios)\]|(?:[^\S\n][-–]|(?(second):|(?!))))[^\S\n]"
)
_SENDER = re.compile(r'((?:[^:\n"“”„«»]|["“„«][^:\n"“”„«»]*["“”»]){1,60}):(?:[^\S\n]|$)', re.M)
_NAME_OR_NUMBER = re.compile(r"\+\d[\d\s()‑-]+|[A-ZÀ-Þ][a-zß-ÿ]+(?: [A-ZÀ-Þ][a-zß-ÿ]+)+")
_FILE_NAME = re.compile(r"(?i)whats ?app|(?<![a-z])chat(?![a-z])")
_MARKS = re.compile(
    r"(?i)\A.*(?:whatsapp|end-to-end|ende-zu-ende|bout en bout"
    r"|extremo a extremo|ponta a ponta)"
    r"|\u200e|: <m[eé]dia[^<>\n]*>|: <[^<>\n]*(?:omit|ausgeschlossen)|-WA\d{4}\."
)
_MORNING = (
    "am vorm morgens 上午 凌晨 清晨 早上 午前 오전 ص öö πμ dop de fm ap pg damanhã damadrugada"
)
_AFTERNOON = (
    "pm nachm abends mittags 下午 中午 傍晚 晚上 午後 오후 م ös μμ odp du em ip "
    "ptg ch datarde danoite"
)
_HALVES = dict.fromkeys(_MORNING.split(), 0) | dict.fromkeys(_AFTERNOON.split(), 12)
_AT = ("", "à", "às", "um", "kl", "klo", "om", "uhr", "alle", "alas", "г", "h")
_ATTACHED = re.compile(
    r"<[^<>:\n]{1,30}: ([^<>\n]+\.\w{2,5})>|(?<![^\n])(\S[^\n]{0,200}\.\w{2,5}) "
    r"\((?:file attached|Datei angehängt|fichier joint|archivo adjunto|arquivo anexado"
    r"|file allegato|bestand bijgevoegd)\)|(\b[A-Z]{3}-\d{8}-WA\d+\.\w+) \([^()\n]{1,40}\)"
)
# Android does not mark its own words.
_NOT_TYPED = re.compile(
    r"<[^<>\n]{0,40}[ \u3040-\ud7ff][^<>\n]{0,40}>|null"
    r"|(?:image|video|audio|sticker|GIF|document) omitted"
    r"|\w+: https://maps\.google\.com/\?q=\S+|live location shared|Missed (?:voice|video) call"
    r"|Verpasster (?:Sprach|Video)anruf|This message was deleted(?: by admin .*)?"
    r"|You deleted this message"
    r"|Waiting for this message|Messages and calls are end-to-end encrypted.*"
    r"|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht"
    r"|Ce message a été supprimé|Vous avez supprimé ce message"
    r"|Se eliminó este mensaje|Eliminaste este mensaje|Mensagem apagada|Você apagou esta mensagem"
    r"|Questo messaggio è stato eliminato|Hai eliminato questo messaggio"
    r"|Dit bericht is verwijderd|Je hebt dit bericht verwijderd"
)
_EDITED = re.compile(
    r"<[^<>\n]{0,30}(?:edited|bearbeitet|modifi|edit[óa]|bewerkt)[^<>\n]{0,20}>\Z"
    r"|\u200e(?:<[^<>\n]{1,60}>|\w+ omitted)\Z"
)
_SNIFFED = 100_000


def is_chat(name: str, text: str) -> bool:
    """Whether this is a chat. Logs and diaries begin their lines alike, so more must tell."""
    head = text[:_SNIFFED].lstrip()
    if not _STAMP.match(head):
        return False
    found = (_SENDER.match(head, stamp.end()) for stamp in _STAMP.finditer(head))
    senders = Counter(_plain(sender[1]) for sender in found if sender)
    if senders and (_FILE_NAME.search(posixpath.basename(name)) or _MARKS.search(head)):
        return not senders.keys() & {"INFO", "DEBUG", "WARN", "WARNING", "ERROR"}
    return len(senders) > 1 and all(map(_NAME_OR_NUMBER.fullmatch, senders))


def read(job: ReadJob) -> Table:
    text, records, line, position = job.text().lstrip(" \t"), [], 1, 0
    stamps = list(_STAMP.finditer(text))
    for stamp, end in zip(stamps, [*(one.start() for one in stamps[1:]), len(text)], strict=True):
        line, position = line + text.count("\n", position, stamp.start()), stamp.start()
        sender = _SENDER.match(text, stamp.end(), end)
        if sender and (words := _typed(text[sender.end() : end], stamp[0].startswith(_OWN))):
            records.append(
                (line, {"text": words, "date": _date(stamp), "sender": _plain(sender[1])})
            )
        else:
            job.leave_out(f"line {line}", "It is a line of the app's own, or media with no words.")
    return table_of_records(job, records)._replace(answers=("text",))


def without_attachments(files: list[File], draft: ReceiptDraft) -> list[File]:
    """Set aside the files that were sent in a chat, which its zip also holds."""
    attached = set()
    for file in files:
        if file.suffix == ".txt" and _FILE_NAME.search(posixpath.basename(file.name)):
            text = file.data.decode("utf-8-sig", "replace")
            if is_chat(file.name, text):
                lines = _STAMP.sub("\n", _DIRECTIONS.sub("", text))
                names = map("".join, _ATTACHED.findall(re.sub(r"\n[^:\n]{1,60}: ", "\n", lines)))
                attached |= {posixpath.join(posixpath.dirname(file.name), one) for one in names}
    for file in files:
        if file.name in attached:
            draft.leave_out(file.name, "It was attached to a message in a chat.")
    return [file for file in files if file.name not in attached]


def _typed(message: str, has_media: bool) -> str:
    """Give the words that were typed. With `has_media`, iOS names it after any caption."""
    words = _EDITED.sub("", message.strip()).strip()
    if words.startswith(_OWN) and not _ATTACHED.search(words):
        return ""
    if has_media and _OWN in words and not _ATTACHED.search(words):
        words = words.rpartition(_OWN)[0]
    if f" • {_OWN}" in message:  # a document's name and its number of pages
        return ""
    first, _, rest = _ATTACHED.sub("", _DIRECTIONS.sub("", words)).strip().partition("\n")
    return (rest if _NOT_TYPED.fullmatch(first.strip().rstrip(".")) else f"{first}\n{rest}").strip()


def _plain(name: str) -> str:
    return " ".join(_DIRECTIONS.sub("", name).lstrip("~").split())


def _date(stamp: re.Match[str]) -> str:
    """The day as written, and the time in 24 hours unless its half of the day is in doubt."""
    day = re.sub(r"\d", lambda digit: str(int(digit[0])), stamp["date"].replace(" ", ""))
    half, hour = re.sub(r"[\W_]", "", stamp["before"] + stamp["after"]).lower(), int(stamp["hour"])
    if half in _HALVES:
        hour = hour % 12 + _HALVES[half]
    elif half not in _AT:
        return day
    return f"{day} {hour:02}:{int(stamp['minute']):02}:{int(stamp['second'] or 0):02}"
