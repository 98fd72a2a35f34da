"""Subtitles and transcripts: a line for each cue, and a paragraph for each turn to speak."""

import html
import io
import re
from itertools import groupby, pairwise, starmap

from splogcore.reading.parts import ReadJob, damaged_unless_read_as
from splogcore.values.messages import SplogError, counted, shortened

_STARTS = {
    "vtt": re.compile(r"\s*+WEBVTT\b"),
    "srt": re.compile(r"\s*+(?:\d+\s*\n *\d+:\d+:[\d,.]+|\d+:\d+:\d+[,.]\d+) *-->"),
    "whisper": re.compile(r"\s*+\[[\d:]+\.\d{3} --> [\d:.]+\]"),
    "sbv": re.compile(r"\s*+\d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+"),
}
_TIMING = r"\d+:[\d:,. ]+[-–—]+>.*"
_EXACT = re.compile(r"\[?\d+:(?:[\d: ]+[,.]\d+ *[-–—]+>|\d+:[\d: ]+-->)")
_TIMING_ABOVE_WORDS = re.compile(rf"(?m)^{_TIMING}\n.")
_BLANK_IN_A_CUE = re.compile(r"\n\n++(?!NOTE\b|STYLE\b|REGION\b|(?:.*\n)?.*-->)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_MARKUP = re.compile(r"<rt>[^<]*|</?[a-zA-Z][^<>]*>|<\d[\d:.]*>|\{(?:\\|[yY]:)[^{}]*\}")
_NAME = re.compile(r"([^\W\d][^:!?]{0,60}): +")
_NAMED_SHARE = 0.8


def kind_of(text: str) -> str | None:
    return next((kind for kind, start in _STARTS.items() if start.match(text)), None)


def read(job: ReadJob) -> str:
    return spoken(job.text(), job)


def spoken(source: str, job: ReadJob) -> str:
    cues = _cues(source, job)
    voices = [voice[1] if (voice := _VOICE.search(cue)) else "" for cue in cues]
    lines = map(" ".join, _unrolled(list(map(_plain_lines, cues))))
    said = [(voice, line) for voice, line in zip(voices, lines, strict=True) if line]
    names = [_NAME.match(line) for _, line in said]
    # Meeting software starts every cue with its speaker's name.
    if sum(map(bool, names)) >= max(2, _NAMED_SHARE * len(said)):
        job.draft.notices.append("The speakers' names were left out of transcripts.")
        said = [
            (name[1], name.string[name.end() :]) if name else turn
            for name, turn in zip(names, said, strict=True)
        ]
    turns = groupby(said, key=lambda turn: turn[0])
    return "\n\n".join("\n".join(line for _, line in turn) for _, turn in turns)


def _cues(source: str, job: ReadJob) -> list[str]:
    import webvtt

    if not (kind := kind_of(source)):
        if not re.search(rf"(?m)^ *{_TIMING}", source):
            raise SplogError("It has no timings. If it is a plain transcript, name it .txt.")
        kind = "vtt" if job.file.suffix == ".vtt" else "srt"
        source = ("WEBVTT\n\n" if kind == "vtt" else "") + source
    # A line of spaces is blank, except that YouTube opens cues with one.
    source = re.sub(r"(-->.*\n) +\n(?=.*[^\W\d])(?!.*\n.*-->)", r"\1", source)
    source = "\n".join(line.strip() for line in source.strip().split("\n"))
    if re.search(f"(?m)^{_EXACT.pattern}", source):
        source = "\n".join(starmap(_with_spoken_arrow_escaped, pairwise(["", *source.split("\n")])))
    if kind == "srt":
        source = _as_subrip(source, job)
    if kind == "whisper":  # WebVTT's timings, in brackets before the words
        kind, source = "vtt", "WEBVTT\n" + re.sub(r"(?m)^\[([\d:.>\- ]+)\] *", r"\n\1\n", source)
    if kind == "vtt":  # converted by hand from SubRip, or with a blank line inside a cue
        source = re.sub(r"(?m)^[\d:,]+ *--> *[\d:,]+", lambda m: m[0].replace(",", "."), source)
        source = _BLANK_IN_A_CUE.sub("\n", source)
    with damaged_unless_read_as("subtitles"):
        captions = webvtt.from_buffer(io.StringIO(source), format=kind).captions
    cues = [caption.raw_text for caption in captions if caption.lines]
    if (lost := len(_TIMING_ABOVE_WORDS.findall(source)) - len(cues)) > 0:
        job.notice(f"{counted(lost, 'cue')} could not be read, for a faulty number or timing.")
    return cues


def _with_spoken_arrow_escaped(above: str, line: str) -> str:
    """Where timings are exact, a looser one counts only under a cue's number."""
    is_timing = _EXACT.match(line) or (above.isdigit() and ("-->" in line or line.count(":") > 2))
    return line if is_timing else re.sub("(?<=[-–—])>", "&gt;", line)


def _as_subrip(source: str, job: ReadJob) -> str:
    """Rewrite subtitles as plain SubRip. Only timings part the cues, whatever the numbering."""
    source = re.sub(r"\n+", "\n", source)
    numbers = re.findall(rf"(?m)^(\d+\n)?{_TIMING}", source)
    number = r"(?:\d+\n)?" if 2 * sum(map(bool, numbers)) > len(numbers) else ""
    above, *cues = re.split(rf"(?m)^{number}{_TIMING}", source)
    if above:
        job.leave_out("line 1", f"It is above the first cue: {shortened(above.strip())}")
    return "\n".join(f"1\n00:00:00,000 --> 00:00:00,000{cue}" for cue in cues)


def _plain_lines(cue: str) -> list[str]:
    plain = html.unescape(_MARKUP.sub("", re.sub(r"(?i:<br ?/?>)|\\[Nh]", " ", cue)))
    return [" ".join(words) for line in plain.split("\n") if (words := line.split())]


def _unrolled(cues: list[list[str]]) -> list[list[str]]:
    """Drop the lines that live captions show again as they scroll."""
    repeats = [
        max(n for n in range(min(len(cue), 4) + 1) if before[len(before) - n :] == cue[:n])
        for before, cue in pairwise([[], *cues])
    ]
    if 2 * sum(map(bool, repeats)) < len(cues) or all(len(cue) < 2 for cue in cues):
        return cues
    return [cue[repeated:] for cue, repeated in zip(cues, repeats, strict=True)]
