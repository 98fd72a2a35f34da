"""CSV and its relatives -> rows."""

import csv
import functools
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator

from splogcore.reading.formats import bibliographies
from splogcore.reading.formats.cell_text import (
    ESCAPED_LINE_END,
    RISKY,
    cell_text,
    guarded,
    unguarded,
)
from splogcore.reading.parts import ReadJob, Row, Table
from splogcore.reading.tables.headers import PEEKED_ROWS, Rejoin, count_filled, find_table
from splogcore.reading.tables.names import HEADER_NAMES, TEXT_NAMES
from splogcore.reading.tables.numbers import looks_numeric
from splogcore.values.messages import counted, listed, require_choice

# "none" reads each line as one cell.
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " ", "none": "\0"}
_CHUNK = 30_000
_DECLARATION = re.compile(r'"?sep=([,;\t|])"?[,;\t|]*\n', re.IGNORECASE)
# R's write.table: quoted names with spaces between them, above a row with a quoted name.
R_TABLE = re.compile(r'\s*"[^"\n]*"(?: "[^"\n]*")+ *\n\s*"[^"\n]*" ["\dN]')


def read(job: ReadJob) -> Table:
    return table_of(job, job.text())


def table_of(job: ReadJob, text: str) -> Table:
    declared = _DECLARATION.match(text)
    if declared:
        text = text[declared.end() - 1 :]  # the line end stays, so that line numbers hold
    names = {mark: label for label, mark in SEPARATORS.items()}
    if job.options.separator:
        label = names.get(job.options.separator, job.options.separator)
        require_choice("separator", label, SEPARATORS)
    else:
        label = names[declared[1]] if declared else _guess_separator(text)
    job.guess("separator", label, SEPARATORS)
    mark = SEPARATORS[label]
    rows = _rows(job, text, mark)
    if bibliographies.START.match(text):
        return bibliographies.table_of_fields(job, rows)
    if "'" in text and re.search(f"""(?m)(?:^|[,;|\t"])'{RISKY}""", text):
        rows = _without_guards(job, rows, _records(text, mark, []))
    if ESCAPED_LINE_END.search(text):
        rows = (Row(number, list(map(cell_text, cells))) for number, cells in rows)
    return find_table(job, rows, _rejoining(text, mark) if mark in ",;" else None)


def _without_guards(job: ReadJob, rows: Iterator[Row], again: Iterator[Row]) -> Iterator[Row]:
    """Take off the ' before formulas, but not in a column where some formula stands without one."""
    bare = {
        column
        for row in again
        for column, cell in enumerate(row.cells)
        if cell[:1] != "'" and guarded(cell) != cell and cell.strip() and not looks_numeric(cell)
    }
    changed = 0
    for number, cells in rows:
        plain = [cell if column in bare else unguarded(cell) for column, cell in enumerate(cells)]
        changed += sum(map(str.__ne__, cells, plain))
        yield Row(number, plain)
    if changed:
        job.notice(f"In {counted(changed, 'cell')}, the ' before =, +, - or @ was taken off.")


def _rejoining(text: str, mark: str) -> Rejoin:
    lines = functools.cache(lambda: text.split("\n"))

    def rejoin(row: Row) -> list[str]:
        line = lines()[row.number - 1]
        is_whole = len(_loose_cells(line, mark)) == len(row.cells) and line.count('"') % 2 == 0
        cells = _loose_cells(line, mark, "(?! )")
        # Only the text, which is the longest cell, may have been joined.
        others = sorted(map(str.strip, cells), key=len)[:-1]
        return cells if is_whole and set(others) <= set(map(str.strip, row.cells)) else row.cells

    return rejoin


def _rows(job: ReadJob, text: str, separator: str) -> Iterator[Row]:
    unbalanced: list[str] = []
    width = 0
    for row in _records(text, separator, unbalanced):
        # Between commas such a cell is valid CSV, so it is only pointed out.
        if separator in ",;" and _is_several_rows(row.cells, separator, width):
            job.notice(
                f"A quoted cell on line {row.number} runs over lines that look like rows. "
                "If they are, remove the quotation marks around them."
            )
        width = max(width, len(row.cells))
        yield row
    if unbalanced:
        job.notice(
            f"{counted(len(unbalanced), 'line')} with quotation marks that do not pair "
            f"up, read as typed: line {listed(unbalanced)}."
        )


def _lines(text: str, offset: int) -> Iterator[str]:
    def chunks(start: int) -> Iterator[io.StringIO]:
        while start < len(text):
            stop = text.find("\n", start + _CHUNK) + 1 or len(text)
            yield io.StringIO(text[start:stop], newline="\n")
            start = stop

    return itertools.chain.from_iterable(chunks(offset))


def _records(text: str, separator: str, unbalanced: list[str]) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)  # a cell may hold a book
    offset = skipped = 0  # where the present reader starts, in characters and in lines
    width, may_be_unquoted = 0, separator in "\t|"
    while True:
        lines, taken = _lines(text, offset), 0
        reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
        try:
            for cells in reader:
                if may_be_unquoted and reader.line_num > taken + 1:
                    if _is_several_rows(cells, separator, width):
                        raise csv.Error
                    may_be_unquoted = False
                width = max(width, len(cells))
                yield Row(skipped + taken + 1, cells)
                taken = reader.line_num
            return
        except csv.Error:
            # A stray quotation mark must cost its own line at most, not swallow the rest.
            for line in itertools.islice(_lines(text, offset), taken + 1):
                offset += len(line)
            skipped += taken + 1
            unbalanced.append(str(skipped))
            yield Row(skipped, _loose_cells(line.rstrip("\n"), separator))


def _is_several_rows(cells: list[str], separator: str, width: int) -> bool:
    """Whether two stray quotation marks have made one cell of the rows between them."""
    joined = separator.join(cells)
    if (separator in ",;" and f"{separator} " in joined) or "\n" not in joined:
        return False
    lines = filter(str.strip, joined.split("\n"))
    whole = [width <= line.count(separator) + 1 <= width + 1 for line in lines]
    return width > 1 and len(whole) > 1 and whole[0] and sum(whole) >= 0.75 * len(whole)


def _loose_cells(line: str, separator: str, only_if: str = "") -> list[str]:
    """Part a line into cells. Those properly quoted lose their quotes; others stand as typed."""
    mark = re.escape(separator) + only_if
    # Atomic groups, since Python before 3.11.5 mismatches a group that is repeated possessively.
    quoted, plain = r'((?>(?:[^"]++|"")*))', f"((?>(?:(?!{mark}).)*))"
    cell = re.compile(rf'(?:^|{mark})(?: *"{quoted}" *(?={mark}|$)|{plain})')
    return [bare or quoted.replace('""', '"') for quoted, bare in cell.findall(line)]


def _guess_separator(text: str) -> str:
    """The separator that gives the most rows of one width, unless it is only punctuation."""
    if R_TABLE.match(text):
        return "space"
    # Of two that fit equally, the one that is rarer in prose is the likelier.
    fits = {label: _fit(text, SEPARATORS[label]) for label in ("tab", "bar", "semicolon", "comma")}
    best = max(fits, key=fits.__getitem__)
    if fits[best][0] >= 0.5:
        return best
    rows = [line.split() for line in itertools.islice(_lines(text, 0), 1, 20) if line.strip()]
    is_numbers = all(len(row) > 2 and all(map(looks_numeric, row[1:])) for row in rows)
    return "space" if rows and is_numbers else "none"


def _fit(text: str, separator: str) -> tuple[float, bool]:
    """The share of rows that suit `separator`, and whether it parts the very first one."""
    peeked = itertools.islice(_records(text, separator, []), PEEKED_ROWS)
    rows = [row.cells for row in peeked if count_filled(row.cells)]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        return 0, False
    usual = widths.most_common(1)[0][0]
    first = {cell.strip().casefold() for cell in rows[0]}
    titles = next(index for index, cells in enumerate(rows) if len(cells) > 1)
    # A line of names at the top is a header, however ragged the rows below it.
    named = titles <= 5 and any(cell.strip().casefold() in HEADER_NAMES for cell in rows[titles])
    named = named and (titles == 0 or len(rows[titles]) == usual)
    if len(rows[0]) == 1 and first <= TEXT_NAMES:
        return 0, False
    if separator in ",;" and not named and _is_prose(text, separator, rows):
        return 0, False
    share = sum(len(cells) in (usual, len(rows[0])) and len(cells) > 1 for cells in rows)
    return share / (len(rows) - min(titles, 5, share)) + named, len(rows[0]) > 1


def _is_prose(text: str, mark: str, rows: list[list[str]]) -> bool:
    """Whether the commas are those of prose: a space follows, and no column looks like one."""
    if len(rows[0]) > 1 and all(len(cell.split()) == 1 for cell in rows[0]):
        return False
    if rows[1:] and all(looks_numeric(cells[0]) for cells in rows[1:]):
        return False
    lines = [line for line in text[:50_000].split("\n") if mark in line]
    tight = re.compile(rf"(?<!\d){mark}\S|{mark}[^\s\d]|\d{mark}(?!\d{{3}}\b)\d")
    return sum(bool(tight.search(line)) for line in lines) < len(lines) / 2
