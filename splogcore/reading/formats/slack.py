"""A Slack export, with a folder a channel and a file a day: a document a message."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from splogcore.reading.formats.cell_text import table_of_records
from splogcore.reading.formats.records import parsed_json
from splogcore.reading.parts import File, ReadJob, ReceiptDraft, Table, damaged_unless_read_as

_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json", re.IGNORECASE)
_MESSAGE = (re.compile(rb'"ts"\s*:\s*"\d{9,}\.\d+"'), re.compile(rb'"type"\s*:\s*"message"'))
_NAMED = ("users", "org_users", "channels", "groups")
_OTHERS = (
    "dms mpims integration_logs canvases lists file_conversations huddle_transcripts content_flags"
)
_TYPED = ("", "thread_broadcast", "reply_broadcast", "file_share", "file_comment", "me_message")
_LINK = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")


def as_one(files: list[File], draft: ReceiptDraft) -> tuple[list[File], list[File]]:
    """Let the first day stand for a whole export in `files`, and list its days and names apart."""
    folders = {posixpath.dirname(file.name) for file in files if _is_day(file)}
    roots = set(map(posixpath.dirname, folders))
    days: list[File] = []
    kept, lists = [], []
    for file in files:
        folder, name = posixpath.split(file.name)
        if folder in folders and _DAY.fullmatch(name):
            kept += [] if days else [file]
            days.append(file)
        elif folder in roots and name.removesuffix(".json") in (*_NAMED, *_OTHERS.split()):
            lists += [file] if name.removesuffix(".json") in _NAMED else []
            draft.leave_out(file.name, "It is a part of the Slack export that holds no messages.")
        else:
            kept.append(file)
    return kept, [*days, *lists]


def read(job: ReadJob) -> Table:
    names: dict[str, str] = {}
    records: list[dict[str, str]] = []
    for file in sorted(
        job.beside, key=lambda one: bool(_DAY.fullmatch(posixpath.basename(one.name)))
    ):
        own = replace(job, file=file, draft=ReceiptDraft())
        with own.draft.leaving_out_on_error(file.name), damaged_unless_read_as("a file of Slack's"):
            if _DAY.fullmatch(posixpath.basename(file.name)):
                records += list(_messages(own, names))
            else:
                names |= {one["id"]: _name(one) for one in parsed_json(own.text())}
        job.draft.include(replace(own.draft, guesses=[]))
    job.draft.notices.append("A Slack export was read as a document a message, with times in UTC.")
    return table_of_records(job, enumerate(records, 1))._replace(answers=("text",))


def _is_day(file: File) -> bool:
    is_named = _DAY.fullmatch(posixpath.basename(file.name))
    return bool(is_named) and all(mark.search(file.data.replace(b"\0", b"")) for mark in _MESSAGE)


def _name(one: dict[str, Any]) -> str:
    return str(
        one.get("real_name") or one.get("profile", {}).get("real_name") or one.get("name", "")
    )


def _messages(job: ReadJob, names: dict[str, str]) -> Iterator[dict[str, str]]:
    channel = posixpath.basename(posixpath.dirname(job.file.name))
    for number, message in enumerate(parsed_json(job.text()), 1):
        if (message.get("subtype") or "") not in _TYPED or "ts" not in message:
            job.leave_out(f"message {number}", "It is a line of Slack's own, or of an app.")
            continue
        user = message.get("user", "")
        yield {
            "id": posixpath.join(channel, message["ts"]),
            "text": _typed(message.get("text") or "", names),
            "date": f"{datetime.fromtimestamp(float(message['ts']), UTC):%Y-%m-%d %H:%M:%S}",
            "sender": names.get(user) or _name(message.get("user_profile") or {}) or user,
            "channel": channel,
        }


def _typed(text: str, names: dict[str, str]) -> str:
    """Restore what was typed. Slack stores mentions and links as codes, and escapes < > &."""

    def shown(link: re.Match[str]) -> str:
        sign, target, label = link.groups()
        if not sign:
            return label or target.removeprefix("mailto:")
        if sign == "!":
            return label or (f"@{target}" if target.isalpha() else "")
        return sign + name if (name := label or names.get(target)) else ""

    return _LINK.sub(shown, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
