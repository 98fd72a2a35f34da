import pandas as pd
import pytest

import splogcore as sc
from splogcore.counting import patterns
from splogcore.counting.cleaning import cleaned, struck_spans
from splogcore.values.counts import Cleaning


def left(text, *removals, patterns=()):
    return " ".join(cleaned(["", text, "é"], Cleaning(removals, patterns))[1].split())


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ('<p class="a b">one</p><p>two<br/>three</p>', "one two three"),
        ("caf&eacute; don&#39;t&nbsp;go &amp;amp; R&D; &notit;", "café don't go & R&D; &notit;"),
        ("CO<sub>2</sub> <b>bold</b>ly <td>a</td><td>b</td>", "CO2 boldly a b"),
        ("a<!-- b > c --><style>p {d: e}</style><script>f<g</script>h", "a h"),
        ("&lt;p class=&quot;x&quot;&gt;fed&lt;/p&gt;", "fed"),
        ("<jats:p>said</jats:p> <input disabled value=3> [b]loud[/b]", "said loud"),
        ("f[i] List<String> <grin>", "f[i] List<String> <grin>"),
        ("if x<y and z>0, p < 0.05, <stdio.h> [sic]", "if x<y and z>0, p < 0.05, <stdio.h> [sic]"),
    ],
)
def test_markup_goes_and_prose_stays(text, kept):
    assert left(text, "markup") == kept


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("see HTTPS://a.example/b?c=1&d (www.owl.example/x) now", "see ( now"),
        ("ask j.o'neil+x@mail.example.org, or müller@uni.example.", "ask , or ."),
        ("at ftp.cs.example.edu or bit.ly/3x or owl.co.uk doi:10.1000/xyz.1 ok", "at or or ok"),
        ("看http://t.example/ab我们", "看 我们"),
        ("ASP.NET, the end.Next, 3 @ 4.50, @owl and/or U.S.", None),
    ],
)
def test_addresses_go(text, kept):
    assert left(text, "addresses") == (kept or text)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (
            "Yes.\n\nOn 3 May at 10:15, Desk <d@example.org>\nwrote:\n\n> a\n>\n>> b\nNo.",
            "Yes. No.",
        ),
        ("In article <1@x.example>, y writes:\n|> a\n: b\nJS> c\nMine", "Mine"),
        ("Ada, on 3 May at 10:15, mused:\n> a\nMine (was Re: Owls)", "Mine (was Owls)"),
        ("Re: RE: Gut.\nAm 3. Mai schrieb Amt:\n> a", "Gut."),
        ("Fine.\n-----Original Message-----\nFrom: x\n\nold\nwords", "Fine."),
        ("Fine.\n\nFrom: x\nSent: Monday\nold", "Fine."),
        ("a <blockquote>b<blockquote>c</blockquote>d</blockquote> e [quote=x]f[/quote]", "a e"),
        ("As she wrote:\nprose\n>5 mg a day\n| a | b |\n| c | d |\nand\n:-) so", None),
    ],
)
def test_quoted_replies_go(text, kept):
    assert left(text, "quoted-replies") == (kept or " ".join(text.split()))


def test_a_quotation_in_markup_is_found():
    assert left("Mine<br>&gt; yours<br>again", "markup", "quoted-replies") == "Mine again"


def test_a_line_goes_if_ten_different_documents_hold_it():
    body = "end." + "\n." * 12  # so that none of them closes its text
    texts = [
        f"Re: own{n}\n  Sent by pigeon \n" + "Cheers\n" * 2 * (n < 9) + body for n in range(10)
    ]
    counts = sc.count(
        texts + ["Parking"] * 12 + [f"o{n}" for n in range(9)], remove="repeated-lines"
    )
    assert counts.terms == ("cheers", "end", "parking", "re")
    assert counts.corpus.texts[0] == texts[0]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Mine\n-- \nThe Desk\n\nTown Hall", "Mine"),
        ("Re: Mine\n--\nThe Desk\n\nTown Hall", "Re: Mine"),
        ("Mine\n--\nThe Desk\n\nTown Hall", None),
        ("Re: Mine\n==========\n| Desk  d@x.example |\n==========", "Re: Mine"),
        (
            "Re: Mine\n\nAda Quill\nTown Hall, ada@x.example\nOwls are not what they seem",
            "Re: Mine",
        ),
        ("Form\nEmail: ada@x.example\nMessage: it came in bits", "Form Message: it came in bits"),
        ("Mine\n\nI emailed help@x.example\nNobody replied.", None),
        ("See below.\n\nOn Mon, 1 Mar, Ada <ada@x.example> wrote:\n> Well?\nIt broke.", None),
        ("Mine\nand it goes on\nAda Quill <ada@x.example>", "Mine and it goes on"),
        ("Mine\n\nPlease send your offers to ada@x.example", None),
        ("Mine\n\nada@x.example (Ada Quill) writes:\nHers", None),
        ("Mine\n>----------\n> ada@x.example\n\nMine too", None),
        ("Title\n----------\nProse.", None),
        ("Mine\nAda Quill\nada@x.example\nHead Keeper", "Mine Head Keeper"),
        ("Help\n\nEmail: ada@x.example\nMessage: Too slow", "Help Message: Too slow"),
        ("Title\n---\nIt broke.\n\nThanks @ada", None),
        ("Enquiry\nAda Quill, ada@x.example\nRefund please", "Enquiry Refund please"),
        ("One\n-- \n" + "more " * 30, None),
        ("One\n-- \n" + "more\n" * 12, None),
    ],
)
def test_a_signature_goes_with_them(text, kept):
    assert left(text, "repeated-lines") == (kept or " ".join(text.split()))


@pytest.mark.parametrize("remove", ["auto", "repeated-lines"])
def test_a_common_answer_to_one_of_two_questions_is_no_footer(remove):
    reasons = ["It was too expensive", "Parking", ""] * 12
    frame = pd.DataFrame({"liked": [f"owl{n}" for n in range(36)], "left": reasons})
    frame.loc[2::3, "left"] = [f"vole{n}\n\nSent by pigeon post" for n in range(12)]
    counts = sc.Study(frame, text_column=["liked", "left"], remove=remove).counts()
    assert (counts.terms, counts.matrix.sum()) == (("expensive", "parking"), 24)


def test_repeated_lines_do_not_make_a_signature_too_long():
    art = "".join(f"\nart {n}" for n in range(15))
    texts = [f"owl{n}\n-- \nmotto {'zebra' * (n % 2)} {n}{art}" for n in range(12)]
    counts = sc.count([*texts, *["fox"] * 9], remove="repeated-lines")
    assert counts.terms == ("fox",)


def test_new_text_loses_the_fitted_lines():
    texts = [f"{word} fox\nSent by owl" for word in ("red", "grey", "blue")] + ["owl red"]
    space = sc.fit(sc.count(texts, remove=["repeated-lines"]))
    assert sc.project(sc.fold_in(space, texts[0])).xy[0] == pytest.approx(sc.project(space).xy[0])


def test_patterns_match_by_line_and_within_one_document():
    own = ("^Q:.*", r"(?s)END.*", "z*")
    assert left("Q: why\nA: é so Q: here END\nrest", patterns=own) == "A: é so Q: here"


@pytest.mark.parametrize(
    ("pattern", "text", "kept"),
    [
        (r"\bder\b", "der Räder, der derbe derät", "Räder, derbe derät"),
        (r"\büber\b", "über drüber überall", "drüber überall"),
        (r"Frau \w+", "Frau Müller und Frau Иванова.", "und ."),
        (r"\bAda\b", "我是Ada先生", "我是 先生"),
        (r"^\Q[é]\E\W\x{e9}\B\pL+\z", "a\n[é] éé", "a"),
        (r"\w*", "é - a", "-"),
        ("O'Brien", "O’Brien, O'Brien's", ", 's"),
        ("\\bNúñez|Zoe\u0308+", "Núñez Nu\u0301n\u0303ez Zoë Nunez", "Nunez"),
    ],
)
def test_a_pattern_knows_all_letters(pattern, text, kept):
    assert left(text, patterns=(pattern,)) == kept


def test_a_slow_pattern_about_words_is_stopped(monkeypatch):
    monkeypatch.setattr(patterns, "_SECONDS", 0.1)
    with pytest.raises(sc.SplogError, match="takes too long"):
        sc.count(["é" * 100_000 + " owl"], remove_pattern=r"\w(.*z)?")


def test_what_was_struck_is_found_in_the_original():
    text = "né <b>caf&eacute;</b> at é@x.example\n> one\n> twö\nend"
    spans = struck_spans(text, Cleaning(("markup", "addresses", "quoted-replies")))
    assert [text[a:b] for a, b in spans] == ["<b>", "</b>", "é@x.example\n> one\n> twö"]


@pytest.mark.parametrize("pattern", ["(", "(?<=a)b", r"(a)\1", r"\C", "", "a{9999}", "a" * 1001])
def test_a_bad_pattern_gets_a_message(splog, pattern):
    result = splog("count", "sample:synonyms", "--remove-pattern", pattern)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "pattern" in result.stderr.split("--remove-pattern")[-1]


def test_a_slow_pattern_is_stopped_and_a_backtracking_one_is_not_slow(monkeypatch):
    monkeypatch.setattr(patterns, "_SECONDS", 0.2)
    texts = ["a" * 500_000 + " owl"]
    assert sc.count(texts, remove_pattern="(a+)+( |b)").terms == ("owl",)
    with pytest.raises(sc.SplogError, match="takes too long"):
        sc.count(texts, remove_pattern="a(.*z)?")


def test_a_name_in_lower_case_signs_only_after_a_blank_line():
    posts = [f"Owls hunt {n} voles\nat night.\n\nkit marlow." for n in range(3)]
    posts += [f"Foxes chase {n} hens in the\nmorning." for n in range(12)]
    terms = sc.count(posts, remove="repeated-lines").terms
    assert "kit" not in terms
    assert "morning" in terms
