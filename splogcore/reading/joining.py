"""Join a table of metadata to documents, and account for its rows."""

from splogcore.reading.archives import reading_one
from splogcore.reading.formats import open_table
from splogcore.reading.pairing import Pairings
from splogcore.reading.parts import Document, File, ReadOptions, ReceiptDraft
from splogcore.reading.tables.columns import columns_of
from splogcore.reading.tables.exports import without_export_quirks
from splogcore.values.corpus import Guess
from splogcore.values.frames import unused_name
from splogcore.values.messages import SplogError, counted, listed

JOIN_ON = "join_on"


def join_metadata(
    documents: list[Document],
    file: File,
    draft: ReceiptDraft,
    join_on: str | None = None,
    as_before: str | None = None,
) -> None:
    """Join a table to the documents. `as_before` is what some of them were joined on already."""
    name, own = file.name, ReceiptDraft()
    columns = _columns(file, own)
    pairings = Pairings(documents, draft.guesses, name, columns)
    chosen = pairings.named(join_on) if join_on else pairings.best(as_before)
    taken = {column for document in documents for column in document.metadata}
    names = {c: unused_name(c, taken | columns.keys()) if c in taken else c for c in columns}
    extra = {names[c]: cells for c, cells in columns.items() if c not in chosen.theirs}
    for position, row in chosen.rows.items():
        documents[position].metadata.update({c: cells[row] for c, cells in extra.items()})
    used = set(chosen.rows.values())
    for row, cell in enumerate(columns[chosen.theirs[0]]):
        if row not in used:
            own.unmatched_rows.append(cell or f"(row {row + 1})")
    if unmatched := own.unmatched_rows:
        own.notices.append(
            f"{name}, joined on {chosen.label}: {counted(len(unmatched), 'row')} left over, "
            f"for no document or a repeated one: {listed(unmatched, 20)}."
        )
    if bare := [d.id for position, d in enumerate(documents) if position not in chosen.rows]:
        own.notices.append(
            f"{name} has no row for {counted(len(bare), 'document')}: {listed(bare, 20)}."
        )
    if chosen.is_by_number:
        own.notices.append(f"{name}: its column {chosen.label} was taken for row numbers.")
    # The controls that override the other guesses are for the documents' files.
    own.guesses = [Guess(name, JOIN_ON, chosen.label, pairings.choices)]
    draft.guesses = [one for one in draft.guesses if (one.file, one.option) != (name, JOIN_ON)]
    draft.include(own)


def described_by(file: File, documents: list[Document], guesses: list[Guess]) -> int:
    """How many of them the file names; 0 unless it is a table that looks like their metadata."""
    try:
        columns = _columns(file, ReceiptDraft())
        best = Pairings(documents, guesses, file.name, columns).best()
    except SplogError:
        return 0
    rows, found = len(columns[best.theirs[0]]), len(best.rows)
    return found if best.is_naming and 2 * found >= min(rows, len(documents)) else 0


def _columns(file: File, draft: ReceiptDraft) -> dict[str, list[str]]:
    """Read a table of metadata, column by column. A row that is given twice counts once."""
    with reading_one(file, ReadOptions(), draft) as job:
        columns = columns_of(without_export_quirks(job, open_table(job)))
    rows = dict.fromkeys(zip(*columns.values(), strict=True))
    return dict(zip(columns, map(list, zip(*rows, strict=True)), strict=False))
