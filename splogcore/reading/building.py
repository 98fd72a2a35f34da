"""Documents -> a corpus: joined metadata, passages, filters and duplicates."""

from contextlib import nullcontext
from typing import Any

from splogcore.reading.filters import reasons_to_leave_out
from splogcore.reading.joining import join_metadata
from splogcore.reading.merging import add_authors
from splogcore.reading.near_duplicates import with_copies_dropped
from splogcore.reading.own_vectors import are_of_passages, vectors_for
from splogcore.reading.parts import Document, ReadOptions, ReceiptDraft
from splogcore.reading.passages import chosen_split, room_to_split, split_documents
from splogcore.reading.tables.metadata import metadata_frame
from splogcore.values.corpus import Corpus, CountTable, Duplicate, Receipt, SetAside
from splogcore.values.messages import SplogError

UNFILTERED: dict[str, Any] = {
    "where": (),
    "ids": (),
    "drop_duplicates": False,
    "drop_near_duplicates": False,
}


def build_corpus(
    documents: list[Document], options: ReadOptions, draft: ReceiptDraft, table: CountTable | None
) -> Corpus:
    """Make a corpus of documents: join any metadata and vectors, cut the texts, and filter them."""
    if options.metadata:
        join_metadata(documents, options.metadata, draft, options.join_on)
    given, vectors = options.vectors, None
    if given and not are_of_passages(documents, options, draft):
        vectors = vectors_for(documents, given, draft)
    draft.in_order = []
    add_authors(documents, draft)
    if table and options.split not in (None, "none"):
        raise SplogError("A table of counts has no running text to split. Leave split unset.")
    is_whole = table or (vectors and options.split is None)
    split = "" if is_whole else chosen_split(documents, options.split, draft)
    with room_to_split(documents, split, options.dimensions) if split else nullcontext():
        documents = split_documents(documents, split) if split else documents
        if given and not vectors:
            vectors = vectors_for(documents, given, draft)
        metadata = metadata_frame([one.metadata for one in documents], draft, options.date_order)
        ids, texts = tuple(one.id for one in documents), tuple(one.text for one in documents)
        whole = Corpus(ids, texts, metadata, Receipt(0), table, split=split, vectors=vectors)
        return selected(whole, options, draft)


def selected(whole: Corpus, options: ReadOptions, draft: ReceiptDraft) -> Corpus:
    """Keep the documents that pass the filters. The result has the draft's receipt."""
    ids, texts, metadata, table = whole.ids, whole.texts, whole.metadata, whole.table
    reasons = reasons_to_leave_out(ids, metadata, options.where, options.ids)
    drops_near = options.drop_near_duplicates and not table  # counts have no runs of words
    drops_exact = (options.drop_duplicates or options.drop_near_duplicates) and not drops_near
    draft.duplicates.clear()  # any that were found before a filter
    first_with: dict[object, str] = {}
    for row, name in enumerate(ids):
        if reasons[row]:
            continue
        first = first_with.setdefault(_cells(table, row) if table else texts[row], name)
        if first != name:
            draft.duplicates.append(Duplicate(name, first))
            reasons[row] = f"It is a duplicate of {first}." if drops_exact else ""
    if drops_near:
        reasons = with_copies_dropped(ids, texts, reasons)
    kept = [row for row, reason in enumerate(reasons) if not reason]
    if not kept:
        raise SplogError("No document meets all the conditions. Loosen or remove one.")
    if len(kept) < len(ids):
        draft.set_aside += [SetAside(*one) for one in zip(ids, reasons, strict=True) if one[1]]
        metadata = metadata.iloc[kept].reset_index(drop=True)
        table = table and table._replace(matrix=table.matrix[kept])
        ids, texts = (tuple(column[row] for row in kept) for column in (ids, texts))
    receipt = draft.receipt(len(kept))
    return Corpus(ids, texts, metadata, receipt, table, split=whole.split, vectors=whole.vectors)


def _cells(table: CountTable, row: int) -> tuple[bytes, bytes]:
    span = slice(*table.matrix.indptr[row : row + 2])
    return table.matrix.indices[span].tobytes(), table.matrix.data[span].tobytes()
