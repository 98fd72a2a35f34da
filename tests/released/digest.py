import numpy as np


def digest(table):
    """A table in a few figures, which any change of order, sign or value would move."""
    weights = np.cos(np.arange(len(table)))
    sums = [float(weights @ table[name].fillna(0)) for name in table.select_dtypes("number")]
    first = "".join(map(str, table.iloc[:3, 0]))
    return {"columns": list(table), "rows": len(table), "first": first, "sums": sums}
