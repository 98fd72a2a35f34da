"""A small table with awkward names, and random settings that suit it."""

import numpy as np
import pandas as pd

from splogcore.runtime.files import HOME
from splogcore.settings.declared import SETTINGS
from splogcore.settings.kinds import Choice, Whole

NAME = "-it's $(my) `file`.csv"
IDS = ['a, "b"', "c|d", "$HOME", "back\\slash", "é 中"]
# A choice, a switch or a whole number needs no entry here.
EXAMPLES = {
    "text_column": [("the text",), ("the text", "it's about")],
    "id_column": ["id"],
    "encoding": ["utf-8"],
    "separator": ["semicolon"],
    "header_row": [1],
    "sheet": [None],
    "metadata": ["years.csv"],
    "vectors": ["own.npy"],
    "model": [None],  # tests/embedding sends a real one by every road
    "keep_names": [("Thames",)],
    "join_on": ["id"],
    "where": [("it's about!=money",), ('"a=b"<20', '"a=b">=1')],
    "ids": [tuple(IDS)],
    "split": [6, "none", "lines", "sentences"],
    "matrix": [False],
    "transpose": [False],
    "stop_words": ["none", "french", ("it",), (), ("it's", 'x"y', *["the", "of", "bank"] * 9)],
    "ignore": [("bank",), ("Loan", "river bank")],
    "term_separator": [" a ", "|"],
    "remove": [("markup", "repeated-lines"), ("addresses", "quoted-replies")],
    "remove_pattern": [(r"(?i)b\w+|'~\"", "^the ")],
    "keep": [("hashtags", "emoji")],
    "terms": [("the bank", "Loan = c++")],
    "only": [("the", "a", "bank", "river = loan", "car")],
    "language": ["en", "fr"],
    "min_docs": [1, 3],
    "max_terms": [25, 60],
    "ngrams": [(1, 2), (3, 3)],
    "hold_out": [("id=$HOME", "id=é 中"), ('"a=b"=3',)],
    "exponent": [0.3, 2.0],
    "toward": [(IDS[0], IDS[2], IDS[3]), (IDS[1],)],
    "separate": ["it's about"],
    "x_words": ["bank / car, automobile", "river"],
    "y_words": ['"money" it\'s'],
    "group_a": [("it's about=money",), ('"a=b"<9', '"a=b">=2')],
    "group_b": [("it's about=rivers",), ("id=$HOME", "id=é 中")],
    "look_past": ["it's about", "a=b"],
    "wedges": ["it's about"],
    "theme": ["1", "2.1"],
    "theme_numbers": [(2, 1), (7, 2, 1)],
    "axes": [(2, 1), (3, 1)],
    "colour": ["lost", "kept", "none", "column:it's about"],
    "label": ["column:a=b"],
    "path": ["a=b", "position"],
    "title": ["It's $5 & </svg>"],
    "hidden_documents": [(IDS[1],)],
    "hidden_terms": [("bank", "~")],
}


def write_into(folder):
    table = pd.read_csv(HOME / "data" / "synonyms.csv", dtype=str)
    table.loc[: len(IDS) - 1, "id"] = IDS
    table = table.rename(columns={"text": "the text", "topic": "it's about"})
    table.assign(**{"a=b": range(len(table))}).to_csv(folder / NAME, sep=";", index=False)
    np.save(folder / "own.npy", np.random.default_rng(0).normal(size=(len(table), 12)))
    table[["id"]].assign(year=range(len(table))).to_csv(folder / "years.csv", index=False)


def values_of(name):
    kind = SETTINGS[name].kind
    if name not in EXAMPLES and isinstance(kind, Choice):
        return list(kind.options)
    if name not in EXAMPLES and isinstance(kind, Whole):
        return list(range(kind.least + 1, kind.least + 6))
    return EXAMPLES[name]


def random_changes(chance, names):
    changes = {name: chance.choice(values_of(name)) for name in names}
    return changes | ({"lemmas": False} if changes.get("stem") and "lemmas" in changes else {})
