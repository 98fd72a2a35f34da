"""Vectors <-> their two parts of a project: an array, and the key of each row."""

import json

import numpy as np

from splogcore.reading.own_vectors import array_in
from splogcore.reading.parts import File
from splogcore.reading.zips import CheckedZip
from splogcore.runtime.files import in_memory
from splogcore.values.vectors import KeyedVectors, checked_vectors

OWN, EMBEDDED = "vectors", "embedded"  # by their documents' ids, and by their texts' digests


def packed_vectors(vectors: KeyedVectors | None, part: str) -> dict[str, bytes]:
    if not vectors:
        return {}
    return {
        f"{part}.json": json.dumps({"name": vectors.name, "keys": vectors.keys}).encode(),
        f"{part}.npy": in_memory(lambda stream: np.save(stream, vectors.rows)),
    }


def vectors_from(archive: CheckedZip, part: str) -> KeyedVectors | None:
    from splogcore.project_file.shapes import VectorKeys

    if f"{part}.json" not in archive.names:
        return None
    about = VectorKeys.model_validate_json(archive.read(f"{part}.json"))
    rows = array_in(File(f"{part}.npy", archive.read(f"{part}.npy")))
    return KeyedVectors(about.name, about.keys, checked_vectors(rows, part, about.keys))
