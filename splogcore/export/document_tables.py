"""Tables with a row for each document, or for each place in a set."""

import numpy as np
import pandas as pd

from splogcore.findings.sets import with_sets
from splogcore.study.stages import Pipeline
from splogcore.values.errors import SplogError
from splogcore.values.frames import SET, unused_name


def map_table(
    pipeline: Pipeline, with_texts: bool = False, every_document: bool = True
) -> pd.DataFrame:
    """With `every_document`, one that has no terms has a row too, with no place on the map."""
    view, counts = pipeline.view(), pipeline.counts()
    frame, corpus, rows = view.to_frame(), counts.corpus, counts.rows
    if view.noun != "document":
        if with_texts:
            raise SplogError(
                f"The map's {view.noun}s have no texts. Map documents, or leave them out."
            )
        return frame
    if every_document and len(rows) < len(corpus):
        known = with_sets(corpus, pipeline.findings.sets).metadata
        titles = dict(zip(view.metadata.columns[::-1], frame.columns[::-1], strict=False))
        frame = frame.set_axis(rows).reindex(rows := np.arange(len(corpus)))
        frame = frame.fillna(dict.fromkeys(frame.select_dtypes("str").columns, ""))
        frame = frame.assign(id=corpus.ids, **{titles[name]: known[name] for name in known.columns})
    if with_texts:
        texts = [corpus.texts[row] for row in rows.tolist()]
        frame[unused_name("text", frame.columns)] = pd.array(texts, dtype="str")
    return frame


def sets_table(pipeline: Pipeline) -> pd.DataFrame:
    """A row for each membership, then one for each document in no set, and for each empty set.

    A set's colour and note stand on its first row.
    """
    corpus, rows = pipeline.corpus(), []
    ids, is_in_none = np.array(corpus.ids, object), np.ones(len(corpus), bool)
    for one in pipeline.findings.sets:
        is_in_none &= ~(members := one.among(corpus))
        first, *others = ids[members].tolist() or [""]
        rows += [(first, one.name, one.colour, one.note), *((n, one.name, "", "") for n in others)]
    rows += [(name, "", "", "") for name in ids[is_in_none]]
    return pd.DataFrame(rows, columns=["id", SET, "colour", "note"], dtype="str")
