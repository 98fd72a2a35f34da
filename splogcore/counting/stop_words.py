"""Which stop words a corpus loses, and the words to say so."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from splogcore.counting.languages import (
    LANGUAGES,
    guess_language,
    guess_languages,
    language_code,
    stop_words_of,
)
from splogcore.counting.words import normalized
from splogcore.reading.decoding import decode
from splogcore.reading.paths import read_bytes
from splogcore.values.counts import TermRules
from splogcore.values.messages import SplogError, counted

StopWords = str | Path | Iterable[str] | None
LIST = "list:"  # among stop words, list:auto or list:french stands for a whole list
NEGATIONS = {
    "af": "nie geen nooit niks",
    "ar": "لا لم لن ليس ليست غير بدون دون",
    "az": "deyil yox heç",
    "be": "не ні няма ніколі нічога без",
    "bg": "не няма никога нищо без нито",
    "bn": "না নয় নেই নাই",
    "br": "ne ket ebet netra biskoazh",
    "ca": "no ni mai res cap sense gens tampoc",
    "cs": "ne není nejsou nikdy nic bez ani žádný",
    "cy": "ddim dim nid nac byth heb",
    "da": "ikke ingen intet aldrig uden nej",
    "de": "nicht nichts nie niemals niemand nein kein keine keinem keinen keiner keines ohne weder",
    "el": "δεν δε μη μην όχι οχι ποτέ χωρίς ούτε",
    "en": "not no nor never none nothing nobody neither without cannot don't doesn't didn't "
    "isn't aren't wasn't weren't won't wouldn't can't couldn't shouldn't hasn't haven't hadn't",
    "eo": "ne neniam nenio neniu nek sen",
    "es": "no ni nunca nada nadie ningún ninguna ningunas ninguno ningunos sin tampoco jamás",
    "et": "ei pole mitte ilma",
    "eu": "ez ezin gabe inoiz",
    "fa": "نه نیست نبود هیچ هرگز بدون ندارد",
    "fi": "ei en et emme ette eivät eikä ilman koskaan",
    "fr": "ne pas non ni jamais rien aucun aucune sans nul",
    "ga": "ní níl níor nach gan",
    "gl": "non nin nunca nada ninguén ningún ningunha sen",
    "gu": "ના નથી નહીં વગર",
    "ha": "ba babu kada",
    "he": "לא אין בלי",
    "hi": "नहीं न ना मत बिना",
    "hr": "ne nije nisu nisam nikad ništa bez",
    "hu": "nem ne sem se nincs soha semmi nélkül",
    "hy": "ոչ չէ չի չեն չեմ առանց երբեք",
    "id": "tidak tak bukan belum jangan tanpa",
    "is": "ekki ei aldrei ekkert enginn engin án nei",
    "it": "non no né mai niente nulla nessun nessuna nessuno senza",
    "ja": "ない なく なかっ なし ず ません",
    "kk": "емес жоқ ешқашан",
    "ko": "안 못 아니 없다 않다",
    "ku": "ne nîne tune bê qet",
    "la": "non ne nec neque nihil numquam nemo sine",
    "lt": "ne nė nei nėra be",
    "lv": "ne nē nav bez",
    "mk": "не нема никогаш ништо без ниту",
    "mr": "नाही नाहीत नको नये",
    "ms": "tidak tak bukan belum jangan tanpa tiada",
    "ne": "छैन होइन हैन छैनन्",
    "nl": "niet geen nooit niets niemand nee zonder noch",
    "no": "ikke ikkje ingen aldri uten nei",
    "pl": "nie nigdy nic bez ani żaden żadna żadne",
    "pt": "não nem nunca nada ninguém nenhum nenhuma sem",
    "ro": "nu nici niciodată nimic nimeni fără fara",
    "ru": "не нет ни никогда ничего никто без нельзя",
    "sk": "nie nikdy nič bez ani žiadny",
    "sl": "ne ni nikoli nič brez",
    "so": "maya ma",
    "sq": "nuk jo mos pa asnjë asgjë kurrë",
    "sr": "не није нису нисам никад ништа без ne nije nisu nisam nikad ništa bez",
    "st": "tjhe",
    "sv": "inte ej icke ingen inget inga aldrig utan nej",
    "sw": "si sio siyo hapana hakuna bila",
    "ta": "இல்லை அல்ல",
    "te": "లేదు కాదు",
    "th": "ไม่",
    "tl": "hindi wala walang huwag",
    "tr": "değil yok hayır hiç asla",
    "uk": "не ні немає ніколи без",
    "ur": "نہیں نہ",
    "vi": "không chưa chẳng đừng",
    "yo": "kò kì má rárá",
    "zh": "不 没 没有 无 非 别 未 不是",
    "zu": "cha akukho",
}


class Stopped(NamedTuple):
    """As `TermRules` has them."""

    stop_words: tuple[str, ...]
    stop_lists: tuple[str, ...] = ()
    own_stop_words: int = 0
    by_language: tuple[tuple[str, ...], ...] = ()


def chosen_language(language: str | None, stop_words: StopWords, texts: Sequence[str]) -> str:
    if language is None:
        named = language_code(stop_words) if isinstance(stop_words, str) else None
        return named or guess_language(texts)
    if code := language_code(str(language)):
        return code
    raise SplogError(f"There is no language {language!r}. Choose from: {', '.join(LANGUAGES)}.")


def entries_of(given: StopWords) -> list[str]:
    """List the words and the names of whole lists that `given` stands for."""
    if given is None or given == "none":
        return []
    if isinstance(given, str) and (given == "auto" or language_code(given)):
        return [LIST + given.strip().lower()]
    if isinstance(given, str | Path):
        if not Path(given).is_file():
            raise SplogError(
                f"Stop words: {str(given)!r} is neither a known language nor a file. "
                "Give auto, none, a language such as french or fr, or a file of words."
            )
        return decode(read_bytes(Path(given))).text.replace(",", " ").split()
    if not isinstance(given, Iterable):
        raise SplogError(f"stop_words must be a name or a list of words, not {given!r}.")
    return list(map(str, given))


def chosen_stop_words(
    given: StopWords, language: str, keep_negations: bool | None, texts: Sequence[str] = ()
) -> Stopped:
    """Gather the stop words. With `texts`, auto also stands for the other languages in them.

    With `keep_negations` None, each list has the negations that it was written with.
    """
    entries = set(normalized("\n".join(words := entries_of(given)), language).split())
    names = [word.removeprefix(LIST) for word in dict.fromkeys(words) if word.startswith(LIST)]
    own = {entry for entry in entries if not entry.startswith(LIST)}
    named = [chosen_language(name, None, ()) for name in names if name != "auto"]
    found = guess_languages(texts, language) if "auto" in names else ()

    def negations_of(*codes: str) -> set[str]:
        return {word for code in codes for word in NEGATIONS.get(code, "").split()}

    def list_of(code: str) -> frozenset[str]:
        """Give one language's list. Only its own negations count: Finnish et is French "and"."""
        if keep_negations is None:
            return stop_words_of(code)
        words, negations = stop_words_of(code), negations_of(code)
        return words - negations if keep_negations else words | negations

    if own in (stop_words_of(language), list_of(language)):  # as a project keeps a language's list
        own, named = set(), [language, *named]
    lists = tuple(dict.fromkeys([*found, *named]))
    own -= negations_of(language, *lists) if keep_negations else set()

    def words_of(*codes: str) -> tuple[str, ...]:
        return tuple(sorted(own.union(*map(list_of, codes))))

    by_language = tuple(words_of(code, *named) for code in found) if found[1:] else ()
    return Stopped(words_of(*lists), lists, len(own), by_language)


def described(rules: TermRules) -> str:
    """Describe the stop words, as in "173 English stop words"."""
    if not rules.stop_words:
        return "no stop words"
    if not rules.stop_lists:
        return f"a custom list of {counted(len(rules.stop_words), 'stop word')}"
    *others, last = (LANGUAGES[code] for code in rules.stop_lists)
    names = f"{', '.join(others)} and {last}" if others else last
    details = ["function words only"]
    if rules.own_stop_words:
        details = [f"function words, and a custom list of {rules.own_stop_words:,}"]
    if rules.by_language:
        details.append("in each document, those of its own language")
    return f"{len(rules.stop_words):,} {names} stop words ({'; '.join(details)})"
