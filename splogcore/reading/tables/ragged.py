"""Rows that are not as wide as the header."""

from collections.abc import Callable, Iterable, Iterator

from splogcore.reading.job import ReadJob
from splogcore.reading.parts import Row
from splogcore.reading.tables.names import ID_NAMES, TEXT_NAMES
from splogcore.reading.tables.numbers import MISSING, looks_numeric
from splogcore.values.wording import counted, listed

# A row's cells, if the separators that read as punctuation are left in its text.
Rejoin = Callable[[Row], list[str]]


def lacks_corner(header: list[str], body: list[Row], is_counts: bool) -> bool:
    """R writes a name before each row, and no cell above those names."""
    rows = [row.cells for row in body if len(row.cells) > 1]
    if not rows or any(len(cells) != len(header) + 1 for cells in rows):
        return False
    while header[1:] and not header[-1] and not any(cells[-1] for cells in rows):
        header, rows = header[:-1], [cells[:-1] for cells in rows]
    if not any(cells[-1] for cells in rows):
        return False
    first, last = (2 * sum(looks_numeric(c[at]) for c in rows) > len(rows) for at in (1, -1))
    if is_counts and last:
        return True
    names, sides = [name.casefold() for name in header], [cells[0] for cells in rows]
    if len(set(sides)) < len(sides):
        return False
    if TEXT_NAMES & set(names) and not all(map(looks_numeric, rows[0][1:])):
        lengths = [sum(map(len, column)) for column in zip(*rows, strict=True)]
        longest = lengths.index(max(lengths))
        return [name in TEXT_NAMES for name in ["", *names, ""][longest:][:2]] == [True, False]
    is_numbered = sides == [str(number) for number in range(1, len(sides) + 1)]
    return names[0] not in ID_NAMES and (is_numbered or (first and last))


def rejoined(job: ReadJob, rows: Iterable[Row], width: int, rejoin: Rejoin) -> Iterator[Row]:
    """Mends the rows that are too long because a text with commas was left unquoted."""
    mended = []
    for row in rows:
        if any(row.cells[width:]) and len(cells := rejoin(row)) == width:
            mended.append(str(row.number))
            row = Row(row.number, cells)
        yield row
    if mended:
        job.notice(
            f"{counted(len(mended), 'row')} with too many cells, where a separator before a space "
            f"was taken as punctuation: row {listed(mended)}."
        )


def fitted(job: ReadJob, header: list[str], head: list[Row], rows: Iterable[Row]) -> Iterator[Row]:
    """Each row as wide as the header, or with one more cell for all that lies beyond it."""
    width, longer = len(header), []
    numeric = _numeric_columns([row.cells for row in head if not any(row.cells[width:])], width)
    for row in rows:
        cells = row.cells
        if width > 1 and cells == header:
            job.leave_out(f"row {row.number}", "It repeats the header.")
        elif len(cells) == width:
            yield row
        elif not (beyond := "; ".join(filter(None, map(str.strip, cells[width:])))):
            yield Row(row.number, (cells + [""] * width)[:width])
        elif any(_is_pushed_along(cells, column, width) for column in numeric):
            job.leave_out(
                f"row {row.number}",
                f"It has {len(cells)} cells where the header has {width}, and they do not line up. "
                "Put quotation marks around any text that holds the separator.",
            )
        else:
            longer.append(str(row.number))
            yield Row(row.number, [*cells[:width], beyond])
    if longer:
        job.notice(
            f"{counted(len(longer), 'row')} with more cells than the header, kept in column "
            f"{width + 1}: row {listed(longer)}. If they are the rest of a text, put quotation "
            "marks around it."
        )


def _is_pushed_along(cells: list[str], column: int, width: int) -> bool:
    """Words stand where a number should, and the number stands further on."""
    is_words = cells[column].strip().casefold() not in MISSING and not looks_numeric(cells[column])
    return is_words and any(map(looks_numeric, cells[column + 1 :][: len(cells) - width]))


def _numeric_columns(rows: list[list[str]], width: int) -> list[int]:
    def is_numeric(column: int) -> bool:
        cells = {row[column].strip() for row in rows if column < len(row)} - {""}
        return bool(cells) and all(map(looks_numeric, cells))

    return list(filter(is_numeric, range(1, width)))
