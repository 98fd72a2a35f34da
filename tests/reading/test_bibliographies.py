import json
import time

import pytest

import splogcore as sc
from splogcore.reading.tables.publishers import without_publishers_lines
from tests.reading.files import delimited

OWLS = "Owls hunt at dusk. They rest by day."
LICENCE = (
    "© The Author(s) 2024. Open Access This article is licensed under a Creative Commons "
    "Attribution 4.0 International License, which lets anyone share it. The pictures are covered "
    "by that licence too, unless a credit line says otherwise. "
    * 3
    + "To see a copy, visit https://example.org/by/4.0/."
)
EITHER_END = [
    "© 2018 Barn Press. All rights reserved.",
    "© 2018 Elsevier B.V.",
    "© 2018 Elsevier Ltd",
    "© 2019 IEEE.",
    "©2019 J. R. Barn & Sons, Inc.",
    "© 2017, The Author(s).",
    "© 2018 The Authors",
    "© The Author(s) 2020.",
    "© 2019, © 2019 Barn UK Limited, trading as Barn & Loft Group.",
    "© 2020, Barn Media, LLC, part of Barn Nature.",
    "© The Author(s) 2019. Published by Barn Press on behalf of the Owl Society. All rights "
    "reserved. For permissions, please e-mail: desk@example.org.",
    "© 2021 by the authors. Licensee BARN, Basel, Switzerland.",
    "Copyright © 2020 John Barn & Sons, Ltd.",
    "Copyright: © 2020 Barn et al. This is an open access article under the CC BY license.",
    "Crown Copyright (C) 2011 Published by Elsevier Ltd. All rights reserved.",
    "(C) 2019 Elsevier B.V. All rights reserved.",
    "(c) 2019 American Institute of Owls.",
    "Copyright 2004 Barn-Liss, Inc.",
    "© 2022. The Author(s), under exclusive licence to Barn GmbH Germany, part of Barn Nature.",
    "© Barn-Verlag GmbH Germany 2017.",
    "© 2019 IEEE Owl Society.",
    "© Author(s) (or their employer(s)) 2020. Re-use permitted under CC BY. Published by Barn.",
]
CLOSING = [
    LICENCE,
    "(PsycINFO Database Record (c) 2020 APA, all rights reserved)",
    "(PsycInfo Database Record (c) 2022 APA, all rights reserved) (Source: journal abstract)",
    "(PsycINFO Database Record",
    "[ABSTRACT FROM AUTHOR] Copyright of Owl Studies is the property of Barn Ltd and may not be "
    "copied. However, users may print it. This abstract may be abridged.",
    "This article is protected by copyright. All rights reserved.",
    "Published by Elsevier Inc.",
    "© 2020 Société française des chouettes. Publié par Grange SAS. Tous droits réservés.",
    "© 2012 Barn Periodicals, Inc. J Owl Res 30:1-9, 2012.",
    "Copyright (c) 2020 the owl people",
    "© Barn Verlag",
]


@pytest.mark.parametrize("gap", [" ", "", "\n"])
@pytest.mark.parametrize("line", EITHER_END + CLOSING)
def test_a_closing_line_goes_however_long(line, gap):
    assert without_publishers_lines(OWLS + gap + line) == (OWLS, [line])


@pytest.mark.parametrize("gap", [" ", ""])
@pytest.mark.parametrize("line", EITHER_END)
def test_an_opening_line_goes(line, gap):
    assert without_publishers_lines(line + gap + OWLS) == (OWLS, [line])


@pytest.mark.parametrize(
    ("abstract", "kept"),
    [
        ("© 2018 Owls hunt at dusk. They rest.", "Owls hunt at dusk. They rest."),
        ("© 2018 Barn Ltd. Published counts are low.", "Published counts are low."),
        ("© 2018 Barn Ltd. Copyright law is old. © 2018 Barn Ltd.", "Copyright law is old."),
        ("Owls lack vitamin D. (C) 2018 Barn Ltd.", "Owls lack vitamin D."),
        ("© 2018 Barn LtdA new owl hunts.", "A new owl hunts."),
        ("Owls ate 45% © 2018 Barn Ltd.", "Owls ate 45%"),
        ("We fed (a) mice, (b) voles. (C) 2018 Elsevier Ltd.", "We fed (a) mice, (b) voles."),
        ("Reuse needs a licence. © 2018 Barn.", "Reuse needs a licence."),
        ("Owls hunt. © 2018 Barn Ltd. Evidence: III.", "Owls hunt. Evidence: III."),
        ("Owls hunt. © 2018 Barn. Los búhos cazan. © 2018 Barn.", "Owls hunt. Los búhos cazan."),
        ("© 2018 Barn Ltd. All rights reserved.", ""),
    ],
)
def test_the_cut_stops_at_the_authors_words(abstract, kept):
    assert without_publishers_lines(abstract)[0] == kept


@pytest.mark.parametrize(
    "abstract",
    [
        "Doses were (a) none, (b) 1000 mg or (c) 2000 mg daily. The last caused nausea.",
        "Doses were (a) none, (b) 1000 IU or (c) 2000 IU.",
        "Three doses. (a) None. (b) 1000 IU. (c) 2000 IU.",
        "Three doses. (c) 2000 mg was too much.",
        "(c) 2000 mg was too much. We stopped.",
        "We used the OwlScore© at three visits. Sleep improved.",
        "Sleep improved on the OwlScore©.",
        "Diaries from Barn Inc.© showed better sleep.",
        "Sleep improved on the OwlScore © and in diaries.",
        "We used OwlScore © 2015 Barn Inc. Sleep improved by half.",
        "We used OwlScore (© 2015 Barn Inc.) to rate the reuse of nests.",
        "Copyright 2019 reforms changed the law. Copyright 1976 rules still apply.",
        "Copyright law covers (a) books, (b) songs and (c) films.",
        "We read many notices. All rights reserved is the commonest.",
        "We read journals. Published by societies, they are cheap.",
        "We read licences. This work is the first on open access.",
    ],
)
def test_the_authors_own_signs_stay(abstract):
    assert without_publishers_lines(abstract) == (abstract, [])


@pytest.mark.parametrize("piece", ["© 2020 A. ", "(c) ", "Copyright of ", "This ", "© ", " \n"])
def test_cutting_takes_linear_time(piece):
    started = time.process_time()
    without_publishers_lines("This is it. " + piece * 50_000)
    assert time.process_time() - started < 10


@pytest.mark.parametrize(
    "header",
    [
        ("title", "abstract"),
        ("Title", "ABSTRACT"),
        ("display_name", "abstract"),
        ("TI", "AB"),
        ("Titre", "Résumé"),
    ],
)
def test_a_title_and_an_abstract_are_both_read_and_accounted_for(write, header):
    rows = [[*header, "notes"], ["Owls", f"{OWLS} © 2020 Barn.", "a long remark " * 20]]
    rows += [["Voles", "", ""], ["Bats", "Bats fly. © 2020 Barn.", ""], ["Newts", "NA", ""]]
    corpus = sc.read(write("a.csv", delimited(rows)))
    assert corpus.texts == (f"Owls\n\n{OWLS}", "Voles", "Bats\n\nBats fly.", "Newts")
    assert corpus.receipt.notices == (
        "a.csv: 2 lines by publishers cut from the abstracts: “© 2020 Barn.” (2).",
        "a.csv: No abstract in 2 of 4 records.",
    )


def test_abstracts_without_titles_lose_their_publishers_line(write):
    corpus = sc.read(write("a.csv", f"title,abstract\n,{OWLS} © 2020 Barn.\n,Bats fly.\n"))
    assert corpus.texts == (OWLS, "Bats fly.")


def test_title_and_abstract_can_be_terms(write):
    corpus = sc.read(write("a.csv", "doc,title,abstract,owl\na,1,0,2\nb,0,3,1\n"))
    assert corpus.table.terms == ("title", "abstract", "owl")


WORKS = [
    {
        "title": "Owls",
        "publication_year": 2021,
        "abstract_inverted_index": {"Owls": [0], "hunt": [1, 3], "and": [2], "well.": [4]},
    },
    {"title": "Voles", "publication_year": 2020, "abstract_inverted_index": None},
]
HUNT = "Owls hunt and hunt well."
STRATEGY = "".join(f"{n}  owl{n}.ti. (2)\n" for n in range(1, 40))
EXPORTS = {
    "openalex.json": json.dumps({"meta": {"count": 2}, "results": WORKS}),
    "openalex.jsonl": "\n".join(map(json.dumps, WORKS)),
    "embase.csv": '"SEARCH QUERY","owls"\n"-----"\n\n"TITLE","Owls"\n"AUTHOR NAMES","One A.",'
    f'"Two B."\n"PUBLICATION YEAR","2021"\n"ABSTRACT","{HUNT} © 2021 Barn."\n\n'
    '"TITLE","Voles"\n"PUBLICATION YEAR","2020"\n',
    "ovid.ris": f"1.\nTY  - JOUR\nT1  - Owls\nY1  - 2021//\nN2  - {HUNT}Copyright © 2021 Barn\n"
    "ER  -\nNL  - J Owl\n\nLink to the Ovid Full Text or citation: https://example.org\n\n"
    "2.\nTY  - JOUR\nT1  - Voles\nY1  - 2020//\nER  -\nNL  - J Owl\n",
    "tags.txt": "<1. >\nVN  - Ovid Technologies\nTI  - Owls\nAB  - Owls hunt\nand hunt well.\n"
    "YR  - 2021\n\n<2. >\nVN  - Ovid Technologies\nTI  - Voles\nYR  - 2020\n",
    "long.csv": f"Project Title,Project Abstract,Year\nOwls,{HUNT},2021\nVoles,,2020",
    "names.txt": f"Database: Owls\nSearch Strategy:\n{STRATEGY}\n<1>\nTitle\n  Owls\nAuthors\n"
    f"  One A\nAbstract\n  {HUNT}\nYear of Publication\n  2021\nLink to the Ovid Full Text or "
    "citation:\nhttps://example.org\n\n<2>\nTitle\n  Voles\nYear of Publication\n  2020\n",
}


@pytest.mark.parametrize("name", EXPORTS)
def test_openalex_embase_and_ovid(write, name):
    corpus = sc.read(write(name, EXPORTS[name]))
    assert (corpus.texts, corpus.receipt.set_aside) == ((f"Owls\n\n{HUNT}", "Voles"), ())
    assert sc.read(write(name, EXPORTS[name]), where="year=2020").texts == ("Voles",)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ('"Owls " # "hunt"', "Owls hunt"),
        ("{Owls } # in # { } # 2020", "Owls in barns 2020"),
        ('BOTH # {, "C#"}', 'Owls in barns, "C#"'),
        ('"Owl {"}#1{"}" # {s}', 'Owl "#1"s'),
        ("{From $500 to $700 a year}", "From $500 to $700 a year"),
        ("{US$500-$700, or 5$ and 7$}", "US$500-$700, or 5$ and 7$"),
        (r"{For $500 (5\%) with $\alpha$ and $2$ owls}", "For $500 (5%) with α and 2 owls"),
        (r"{At $ 5, $ 6 or \$7}", "At $ 5, $ 6 or $7"),
        (r"{$5 \times 3$ and $\sim$500 and CO$_2$}", "5 × 3 and ∼500 and CO_2"),
        (r"{It costs $5 at p<0.05 and $6}", "It costs $5 at p<0.05 and $6"),
    ],
)
def test_bibtex_joins_values_and_keeps_money(write, value, text):
    strings = '@string{in = "in barns"}\n@string{both = {Owls } # in}\n'
    corpus = sc.read(write("a.bib", f"{strings}@book{{a, title = {value}, year = 2020}}"))
    assert corpus.texts == (text,)


def test_bibtex_strings_that_double_are_held_to_the_limit(write, monkeypatch):
    monkeypatch.setenv("SPLOG_MAX_UNPACKED_MB", "1")
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(25))
    with pytest.raises(sc.SplogError, match="SPLOG_MAX_UNPACKED_MB"):
        sc.read(write("a.bib", f'@string{{s0 = "owl"}}\n{strings}@book{{a, title = s25}}'))
