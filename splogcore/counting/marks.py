"""Keep what capitals and punctuation say, before they are lost. No character moves."""

import re
from collections.abc import Iterator, Sequence

from splogcore.counting.joined_texts import JoinedTexts
from splogcore.counting.words import END
from splogcore.values.counts import TermRules

# In some language each is a stop word too. Any other in capitals is more likely stressed: THE best.
_NAMES = ("US", "WHO", "IT", "UN", "EU", "AI", "MIT", "ALS", "CE", "ESO", "ETA")
# Wide letters outlast the lowering of ASCII, and are then read as the usual ones.
WIDE = {name: "".join(chr(ord(letter) + 0xFEE0) for letter in name) for name in _NAMES}
_AROUND = 40  # characters
_LAST_WORD, _FIRST_WORD = re.compile(r"\b(\w[\w'’]*) +$"), re.compile(r" +(\w[\w'’]*)")

_PLURAL = re.compile(r"[:*_·(/](?i:(?<!außen/)(?<!aussen/)(?:(?<=/)-)?(?=innen))")
_SINGULAR = re.compile(r"[:*_·](?=(?:[iI]n|e[mnrs]?|[mnrs])\b)")
_JOINED = "\u00ad"  # a word is the same with or without it

_SHORTENED = "mr mrs ms dr prof st mt vs cf fig approx ca bzw vgl ggf nr mme sr sra"
_NO_END = "".join(rf"(?<!\b{word}\.)" for word in [r"[^\W\d]", *_SHORTENED.split()])
_ENDS = re.compile(
    r"[.\n!?…。！？｡؟۔।॥։።](?:(?<![.\n])|(?<=\n)(?=[^\S\n]*\n)"
    rf"|(?<=\.)(?i:{_NO_END}|(?<=['’]\w\.))(?=[\"'”’»)\]]*(?:\s|$)|[A-Z][a-z]))"
)


def marked(texts: Sequence[str], rules: TermRules) -> list[str]:
    """With names widened, inclusive endings joined, and the ends of sentences marked."""
    texts = list(texts)
    if rules.unit != "words":
        return texts
    stopped = set(rules.stop_words).difference(rules.ignored, dict(rules.spellings))
    names = [name for name in _NAMES if name.lower() in stopped]
    joined = JoinedTexts(texts)
    for row in joined.texts_with(map(str.encode, names)).tolist():
        texts[row] = _widened(texts[row], names)
    for row in joined.texts_with([b"nnen", b"NNEN"]).tolist():
        texts[row] = _PLURAL.sub(_joined, texts[row])
    if rules.language == "de":
        texts = [_SINGULAR.sub(_joined, text) for text in texts]
    return [_ENDS.sub(END, text) for text in texts] if rules.ends_runs else texts


def _widened(text: str, names: list[str]) -> str:
    found = sorted((at, name) for name in names for at in _named(text, name))
    parts, done = [], 0
    for at, name in found:
        parts += [text[done:at], WIDE[name]]
        done = at + len(name)
    return "".join([*parts, text[done:]])


def _joined(mark: re.Match[str]) -> str:
    follows_word = mark.string[mark.start() - 1 : mark.start()].isalpha()
    return _JOINED * len(mark[0]) if follows_word else mark[0]


def _named(text: str, name: str) -> Iterator[int]:
    """Where it stands amid lower case, with no shouted word beside it, or is all that is said."""
    for match in re.finditer(rf"{name}(?<!\w{name})(?!\w|['’][A-Z])", text):
        start, stop = match.span()
        before, after = text[max(start - _AROUND, 0) : start], text[stop : stop + _AROUND]
        line = before.rpartition("\n")[2] + after.partition("\n")[0]
        beside = [one[1] for one in (_LAST_WORD.search(before), _FIRST_WORD.match(after)) if one]
        is_shouted = any(word[1:] and word.isupper() and word not in WIDE for word in beside)
        is_alone = all(word in WIDE for word in re.findall(r"\w+", f"{before} {after}"))
        if is_alone or (line != line.upper() and not is_shouted):
            yield start
