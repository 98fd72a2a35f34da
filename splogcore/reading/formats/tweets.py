"""The archive that Twitter, or X, gives of an account: JSON after a line of JavaScript."""

import html
import posixpath
import re
from dataclasses import replace
from typing import Any

from splogcore.reading.formats.cell_text import table_of_records
from splogcore.reading.formats.records import parsed_json
from splogcore.reading.parts import File, ReadJob, ReceiptDraft, Table, damaged_unless_read_as
from splogcore.reading.tables.dates import read_dates
from splogcore.values.messages import SplogError

START = re.compile(r"\s*(?:window\.YTD|Grailbird\.data)\.[\w.]+\s*=")
_POSTS = re.compile(r"tweets?(?:-part\d+)?\.js")
_LONG_POSTS = "note-tweet.js"
_KEPT = ("created_at", "lang", "favorite_count", "retweet_count", "in_reply_to_screen_name")


def posts_only(files: list[File], draft: ReceiptDraft) -> tuple[list[File], list[File]]:
    """Drop all of an archive but its posts, private messages too, and list its long posts apart."""
    posts = [file for file in files if _POSTS.fullmatch(posixpath.basename(file.name))]
    names, folders = {file.name for file in files}, {posixpath.dirname(f.name) for f in posts}
    roots = tuple(
        posixpath.join(
            folder.removesuffix("data") if f"/{folder}".endswith("/data") else folder, ""
        )
        for folder in folders
        if names & {posixpath.join(folder, name) for name in ("manifest.js", "account.js")}
    )
    long_posts = names & {posixpath.join(folder, _LONG_POSTS) for folder in folders}
    kept, beside = [], []
    for file in files:
        if file.name in long_posts:
            beside.append(file)
        elif file.name.startswith(roots) and not _POSTS.fullmatch(posixpath.basename(file.name)):
            draft.leave_out(file.name, "It is a part of the tweet archive that holds no posts.")
        else:
            kept.append(file)
    return kept, beside


def read(job: ReadJob) -> Table:
    with damaged_unless_read_as("a tweet archive"):
        items = _items(job)
        if not any("full_text" in item or "text" in item for item in items):
            return table_of_records(job, enumerate(items, 1))
        whole = _long_posts(job)
        records = [_post(item, whole) for item in items]
    return table_of_records(job, enumerate(records, 1))._replace(answers=("full_text",))


def _items(job: ReadJob) -> list[dict[str, Any]]:
    text = job.text()
    if not (start := START.match(text)):
        raise SplogError("It is a script. Of .js files, Splog reads only those of a tweet archive.")
    items = parsed_json(re.sub(r"\S", " ", start[0]) + text[start.end() :].rstrip("; \t\n"))
    # Each is wrapped in an object that says what it is.
    return [dict(*item.values()) if len(item) == 1 else dict(item) for item in items]


def _long_posts(job: ReadJob) -> dict[object, str]:
    """Find the whole text of long posts, by id or time.

    Among the other posts they are cut short.
    """
    whole: dict[object, str] = {}
    for file in job.beside:
        with job.draft.leaving_out_on_error(file.name), damaged_unless_read_as("a list of posts"):
            for note in _items(replace(job, file=file)):
                content = note.get("core") or note["noteTweetResults"]
                whole[note.get("tweetId") or _moment(note["createdAt"])] = content["text"]
            job.draft.notices.append(f"{file.name} gave the whole text of any long posts.")
    return whole


def _moment(date: str) -> object:
    found = read_dates([date])
    return found.moments[date].replace(microsecond=0) if found else date


def _post(tweet: dict[str, Any], whole: dict[object, str]) -> dict[str, Any]:
    text = html.unescape(tweet.get("full_text") or tweet.get("text") or "")
    is_reply = tweet.get("in_reply_to_status_id_str") or tweet.get("in_reply_to_screen_name")
    name = tweet.get("id_str") or tweet.get("id")
    if whole and "…" in text:
        text = whole.get(name) or whole.get(_moment(tweet.get("created_at", "")), text)
    record = {
        "id": name,
        "full_text": text,
        "kind": "repost" if text.startswith("RT @") else "reply" if is_reply else "post",
    }
    if tags := (tweet.get("entities") or {}).get("hashtags"):
        record["hashtags"] = [tag["text"] for tag in tags]
    return record | {field: tweet[field] for field in _KEPT if field in tweet}
