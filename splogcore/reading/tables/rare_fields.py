"""Records that each have fields of their own would make a table of records × records cells."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import TypeVar

from splogcore.reading.parts import ReadOptions, ReceiptDraft
from splogcore.values.messages import counted, listed

GATHERED = "other fields"
FREE_CELLS = 500_000
_CELLS_PER_FILLED = 20
_ROWS_PER_FILLED = 100

Field = TypeVar("Field", bound=Hashable)


def rare_fields(records: Collection[Mapping[Field, str]]) -> list[Field]:
    """The fields that hardly any record has, if they would make a large table almost empty."""
    uses = Counter(field for record in records for field in record)
    if len(uses) * len(records) <= max(FREE_CELLS, _CELLS_PER_FILLED * uses.total()):
        return []
    return [field for field, times in uses.items() if times * _ROWS_PER_FILLED < len(records)]


def gather_rare_fields(
    records: Sequence[dict[str, str]], options: ReadOptions, draft: ReceiptDraft
) -> None:
    """Move rare fields into one field of each record, but for those that `options` names."""
    named = [*options.text_columns, options.id_column or "", *(c.column for c in options.where)]
    kept = {name.casefold() for name in named}
    rare = dict.fromkeys(name for name in rare_fields(records) if name.casefold() not in kept)
    if not rare:
        return
    for record in records:
        moved = [f"{name}: {record.pop(name)}" for name in list(record) if name in rare]
        if moved:
            record[GATHERED] = "; ".join(filter(None, [record.get(GATHERED), *moved]))
    draft.notices.append(
        f"The column “{GATHERED}” gathers {counted(len(rare), 'field')} that fewer than 1 in "
        f"{_ROWS_PER_FILLED} records have: {listed(list(rare))}."
    )
