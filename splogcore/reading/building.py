"""Documents -> a corpus: joined metadata, passages, filters and duplicates."""

from splogcore.reading.filters import reasons_to_leave_out
from splogcore.reading.joining import join_metadata
from splogcore.reading.merging import add_authors
from splogcore.reading.parts import Document, ReadOptions, ReceiptDraft
from splogcore.reading.passages import chosen_split, split_documents
from splogcore.reading.tables.metadata import metadata_frame
from splogcore.values.corpus import Corpus, CountTable, Duplicate, SetAside
from splogcore.values.errors import SplogError


def build_corpus(
    documents: list[Document], options: ReadOptions, draft: ReceiptDraft, table: CountTable | None
) -> Corpus:
    if options.metadata:
        join_metadata(documents, options.metadata, draft)
    add_authors(documents, draft)
    if table and options.split not in (None, "none"):
        raise SplogError("A table of counts has no running text to split. Leave split unset.")
    if split := "" if table else chosen_split(documents, options.split, draft):
        documents = split_documents(documents, split)
    metadata = metadata_frame([document.metadata for document in documents], draft)
    ids = [document.id for document in documents]
    reasons = reasons_to_leave_out(ids, metadata, options.where, options.ids)
    first_with: dict[object, str] = {}
    for row, document in enumerate(documents):
        if reasons[row]:
            continue
        first = first_with.setdefault(_cells(table, row) if table else document.text, document.id)
        if first != document.id:
            draft.duplicates.append(Duplicate(document.id, first))
            reasons[row] = f"It is a duplicate of {first}." if options.drop_duplicates else ""
    kept = [row for row, reason in enumerate(reasons) if not reason]
    if not kept:
        raise SplogError("No document meets all the conditions. Loosen or remove one.")
    if len(kept) < len(documents):
        draft.set_aside += [SetAside(*one) for one in zip(ids, reasons, strict=True) if one[1]]
        metadata = metadata.iloc[kept].reset_index(drop=True)
        table = table and table._replace(matrix=table.matrix[kept])
    texts = tuple(documents[row].text for row in kept)
    receipt = draft.receipt(len(kept))
    return Corpus(tuple(ids[row] for row in kept), texts, metadata, receipt, table, split=split)


def _cells(table: CountTable, row: int) -> tuple[bytes, bytes]:
    span = slice(*table.matrix.indptr[row : row + 2])
    return table.matrix.indices[span].tobytes(), table.matrix.data[span].tobytes()
