"""The sentences of the methods paragraph that say what was counted."""

from collections.abc import Callable, Iterator, Sequence

from splogcore.counting.cleaning import NON_ANSWERS, REMOVALS
from splogcore.counting.languages import LANGUAGES
from splogcore.counting.stop_words import described
from splogcore.values.counts import Cleaning, TermRules
from splogcore.values.wording import counted, listed, series

_NAMED = 20


def how_counted(rules: TermRules, hide: Callable[[str], str] | None) -> Iterator[str]:
    """With `hide`, every listed term passes through it."""

    def named(terms: Sequence[str]) -> str:
        return (hide or str)(listed(terms, _NAMED, quoted=True))

    shortest, longest = rules.ngrams
    run = str(longest) if shortest == longest else f"{shortest} to {longest}"
    terms = f"single {rules.unit}" if longest == 1 else f"runs of {run} {rules.unit}"
    details = [f"numbers {'included' if rules.numbers else 'left out'}"]
    if rules.unit == "pieces":
        terms += (
            f" of text between {named([rules.separator]) if rules.separator else 'white space'},"
        )
        details = []
    details.append(f"{described(rules)} removed")
    if rules.ignored:
        details.append(f"{named(rules.ignored)} left out")
    if rules.stem:
        details.append(f"word forms merged by the Snowball stemmer for {LANGUAGES[rules.language]}")
    yield f"Terms were {terms} in lower case, with {series(details)}"
    if rules.keep and rules.unit == "words":
        yield f"{series(rules.keep).capitalize()} were counted as terms"
    if whole := sorted({name for _, name in rules.spellings} - {*rules.only, *rules.ignored}):
        yield f"Listed terms were kept whole: {named(whole)}"
    if merged := [f"“{one}” as “{name}”" for one, name in rules.spellings if one != name]:
        yield f"Spellings were merged by counting {(hide or str)(listed(merged, _NAMED, 200))}"
    if rules.only:
        yield f"Only listed terms were counted: {named(rules.only)}"


def how_cleaned(cleaning: Cleaning, is_hidden: bool) -> Iterator[str]:
    removals, patterns, lines = cleaning
    names = REMOVALS | {"repeated-lines": f"signatures and {counted(len(lines), 'repeated line')}"}
    names[NON_ANSWERS] = "non-answers such as “no comment”"
    struck = [names[name] for name in removals]
    if is_hidden and patterns:
        struck.append(f"matches of {counted(len(patterns), 'regular expression')} (not given here)")
    else:
        struck += [f"matches of the regular expression “{pattern}”" for pattern in patterns]
    if struck:
        yield f"Before counting, the texts were cleaned of {series(struck)}"
