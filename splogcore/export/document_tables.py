"""Tables with a row for each document, or for each place in a set."""

import numpy as np
import pandas as pd

from splogcore.study.study import Study
from splogcore.values.errors import SplogError
from splogcore.values.frames import SET, unused_name


def map_table(study: Study, with_texts: bool = False) -> pd.DataFrame:
    view = study.view()
    frame = view.to_frame()
    if with_texts:
        if view.noun != "document":
            raise SplogError(
                f"The map's {view.noun}s have no texts. Map documents, or leave them out."
            )
        frame[unused_name("text", frame.columns)] = pd.array(study.corpus().texts, dtype="str")
    return frame


def sets_table(study: Study) -> pd.DataFrame:
    """A row for each membership, then one for each document in no set, and for each empty set.

    A set's colour and note stand on its first row.
    """
    corpus, rows = study.corpus(), []
    ids, is_in_none = np.array(corpus.ids, object), np.ones(len(corpus), bool)
    for one in study.findings.sets:
        is_in_none &= ~(members := one.among(corpus))
        first, *others = ids[members].tolist() or [""]
        rows += [(first, one.name, one.colour, one.note), *((n, one.name, "", "") for n in others)]
    rows += [(name, "", "", "") for name in ids[is_in_none]]
    return pd.DataFrame(rows, columns=["id", SET, "colour", "note"], dtype="str")
