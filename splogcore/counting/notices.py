"""What to say about a count: where an option came to nothing, and the stop words that it used."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from splogcore.counting.cleaning import NAMES, REMOVALS, cleaned
from splogcore.counting.languages import LANGUAGES, spaced_sample
from splogcore.counting.lexicon import are_among
from splogcore.counting.stop_words import described
from splogcore.counting.words import presplit
from splogcore.values.counts import NO_CLEANING, TermRules
from splogcore.values.messages import counted, listed, series

NAMES_LEFT_OUT = "Left out as names"
_SAMPLED = 1_000_000  # characters


def stop_words_used(rules: TermRules) -> str:
    return f"Left out {described(rules)}."


def not_counted(removals: Sequence[str]) -> list[str]:
    """One line, or none."""
    names = series([REMOVALS[code] for code in removals])
    return [f"Not counted: {names}. Set remove to none to count everything."] if names else []


def on_cleaning(texts: Sequence[str], rules: TermRules, removals: Sequence[str]) -> Iterator[str]:
    """Say what went, and estimate its share of the words. The `removals` were asked for."""
    for line in not_counted(rules.cleaning.removals):
        sample = spaced_sample(texts, max(20, len(texts) * _SAMPLED // sum(map(len, texts))))
        both = sample, cleaned(sample, rules.cleaning._replace(patterns=()))
        before, after = (len(presplit(" ".join(some).encode()).split()) for some in both)
        share = f"about {1 - after / before:.0%}" if after < 0.99 * before else "under 1%"
        yield from (line, f"Cleaning left out {share} of the words.")
    if NAMES not in removals:
        return
    if NAMES not in rules.cleaning.removals:
        yield f"{LANGUAGES[rules.language]} capitalizes every noun, so names were not left out."
    elif names := [name.capitalize() for name in rules.cleaning.names]:
        yield f"{NAMES_LEFT_OUT}: {listed(names, 12)}. List any to count under keep-names."
    else:
        yield "No word is capitalized as a name is, so none was left out."


def notices_on(
    terms: Sequence[str], rules: TermRules, merging: str, has_separator: bool
) -> Iterator[str]:
    language = LANGUAGES[rules.language]
    if rules.by_language:
        yield stop_words_used(rules)
    if merging and not rules.merges_forms:
        subject = "characters" if rules.unit == "characters" else language
        yield f"There is no {merging} for {subject}, so no word forms were merged."
    elif rules.merges_forms and rules.by_language:
        yield f"Word forms were merged by the rules of {language} alone."
    if has_separator and not rules.separator:
        yield "The term separator applies only where the unit is pieces, and was not used."
    if rules.keep and rules.unit != "words":
        yield f"Keeping {listed(rules.keep)} applies only where the unit is words."
    if names := sorted({name for _, name in rules.spellings}.difference(rules.ignored)):
        is_counted = are_among(pa.array(names, pa.large_string()), terms, rules)
        missing = [name for name, found in zip(names, is_counted, strict=True) if not found]
        if missing and rules.ngrams[0] == 1:
            yield (
                f"{counted(len(missing), 'listed term')} not counted, as absent or too rare: "
                f"{listed(missing, quoted=True)}."
            )


def why_no_terms(rules: TermRules) -> str:
    if rules.only:
        return (
            f"the text holds none of the only terms to count ({listed(rules.only, 3)}). "
            "Put each on a line of its own, or drop the list."
        )
    is_cleaned = rules.cleaning != NO_CLEANING
    text, remedy = ("cleaned text", "Remove less, set") if is_cleaned else ("text", "Set")
    return (
        f"the {text} holds only stop words, numbers or punctuation, or is shorter than the "
        f"n-grams. {remedy} stop words to none, count numbers, or choose another text column."
    )
