"""What the styles of a page or a document hide. In doubt, text is seen."""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_PIECE = re.compile(r"([^{}]*+)([{}]|\Z)")
_DECLARATION = re.compile(
    r"(?i)(?:^|;)\s*+(display|visibility)\s*+:\s*+([\w-]+)\s*+(!\s*important)?"
)
_HIDING = ("none", "hidden", "collapse")
_NAME = re.compile(r"[.#]?[\w-]+")
_SIMPLE = re.compile(r"(?:[.#]?[\w-]++)++")
_QUALIFIER = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|:[\w-]+")
_PSEUDO_ELEMENT = re.compile("::|:before|:after")
_MOST_NAMES, _MOST_IN_A_SELECTOR = 8, 3
_INLINE = 10**6

# Important, specificity, order, and whether it hides. The greatest holds.
_Rank = tuple[bool, int, int, bool]


def hiding_styles(hides: Mapping[str, bool], parents: Mapping[str, str | None]) -> set[str | None]:
    """A word processor's styles that hide, themselves or by the one that they are based on."""
    heirs: dict[str | None, list[str]] = {}
    for name in parents.keys() - hides.keys():
        heirs.setdefault(parents[name], []).append(name)
    found = list(filter(hides.get, hides))
    for name in found:
        found += heirs.get(name, [])
    return set(found)


class Styles:
    """A page's rules. They hide only by a tag, classes and an id. Any rule may show again."""

    def __init__(self, root: Any) -> None:
        self._ranks: dict[frozenset[str], dict[str, _Rank]] = {}
        sheets = (
            f"@media{{{one.text}}}"
            if one.get("media", "all") not in ("all", "screen")
            else one.text
            for one in root.iterfind(".//{*}style")
        )
        for order, (selector, block, always) in enumerate(_rules("".join(filter(None, sheets)))):
            last = _QUALIFIER.sub("", selector).rpartition(" ")[2].rpartition(">")[2]
            weight = 10_000 * selector.count("#") + 100 * selector.count(".")
            weight += selector[:1].isalpha()
            for name, rank in _declared(block, weight, order):
                if not rank[-1] or (always and _SIMPLE.fullmatch(selector)):
                    ranks = self._ranks.setdefault(frozenset(_NAME.findall(last)), {})
                    ranks[name] = max(rank, ranks.get(name, rank))
        self._names = frozenset().union(*self._ranks)

    def hide(self, element: Any, tag: str) -> bool:
        if tag in ("html", "body"):  # hidden only until a script has run
            return False
        if element.get("hidden", "until-found") != "until-found":
            return True
        found = list(_declared(style, _INLINE, 0)) if (style := element.get("style")) else []
        if self._names:
            classes = (f".{name}" for name in element.get("class", "").split())
            own = sorted(self._names & {tag, f"#{element.get('id', '')}", *classes})[:_MOST_NAMES]
            for size in range(1, _MOST_IN_A_SELECTOR + 1):
                for names in combinations(own, size):
                    found += self._ranks.get(frozenset(names), {}).items()
        return bool(found) and any(rank[-1] for rank in dict(sorted(found)).values())


def _declared(block: str, weight: int, order: int) -> Iterator[tuple[str, _Rank]]:
    for place, (name, value, important) in enumerate(_DECLARATION.findall(block)):
        yield name.lower(), (bool(important), weight, 100 * order + place, value.lower() in _HIDING)


def _rules(sheet: str) -> Iterator[tuple[str, str, bool]]:
    """Each selector with its declarations, and whether it holds on every screen."""
    above: list[str] = []
    for text, brace in _PIECE.findall(_COMMENT.sub(" ", sheet)):
        if brace == "{":
            above.append(text.rpartition(";")[2])
        elif above:
            selectors = above.pop().split(",")
            block = ";".join(found[0] for found in _DECLARATION.finditer(text))[:200]
            for selector in selectors if block else ():
                if not _PSEUDO_ELEMENT.search(selector):
                    yield " ".join(selector.split()), block, not above
