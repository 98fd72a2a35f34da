"""Choose a model, and find its files: in a folder, among earlier downloads, or on the hub."""

import hashlib
import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import CancelledError
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from splogcore.counting.languages import guess_languages
from splogcore.counting.needs import sample_of
from splogcore.counting.word_forms import lemma_of
from splogcore.counting.words import words_of
from splogcore.embedding import permission
from splogcore.runtime.progress import report
from splogcore.values.vectors import NoModelError

ENGLISH = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MEGABYTES = {ENGLISH: 91, MULTILINGUAL: 480}
TOKENIZER, POOLING, WINDOW = "tokenizer.json", "1_Pooling/config.json", "sentence_bert_config.json"
_GRAPHS = ("onnx/model.onnx", "model.onnx")
_OTHERWISE = "The words can still be mapped without it."
_LEAST_ENGLISH, _TEXTS_READ, _CHARACTERS_READ = 0.7, 300, 300


class ModelFiles(NamedTuple):
    folder: Path
    graph: Path


def default_for(texts: Sequence[str], language: str) -> str:
    """Choose the English model only on evidence, since English is also the guess of last resort."""
    if language != "en" or len(guess_languages(texts, language)) > 1:
        return MULTILINGUAL
    sample = " ".join(text[:_CHARACTERS_READ] for text in sample_of(texts)[:_TEXTS_READ])
    words = Counter(word for word in words_of(sample) if word.isalpha())
    known = sum(uses for word, uses in words.items() if word.isascii() and lemma_of(word, "en"))
    return ENGLISH if known >= _LEAST_ENGLISH * words.total() else MULTILINGUAL


def why_no_model_runs() -> str:
    """Say why no model can run here. Returns "" if one can."""
    if all(map(find_spec, ("onnxruntime", "tokenizers"))):
        return ""
    return f"No model can run, as ONNX Runtime is not built for this computer. {_OTHERWISE}"


def identity_of(name: str) -> str:
    """Name a model for others to read: a folder by its own name and content, and not its path."""
    return _identity(files) if (files := _in_folder(name)) else name


def at_hand(name: str) -> ModelFiles | None:
    """Find a model without the network."""
    if files := _in_folder(name):
        return files
    if permission.may_use_a_copy(name):
        for graph in _GRAPHS:
            if isinstance(path := _hub().try_to_load_from_cache(name, graph), str):
                return _complete(Path(path.removesuffix(str(Path(graph)))))
    return None


def files_of(name: str) -> ModelFiles:
    """Find a model, and download it if need be and if it was asked for."""
    if missing := why_no_model_runs():
        raise NoModelError(missing)
    if files := at_hand(name):
        return files
    if not permission.was_asked_for(name):
        where = "among those of this server" if permission.is_closed() else "on this computer"
        raise NoModelError(f"The model {name} is not {where}, and is fetched only if you ask.")
    if not permission.may_use_a_copy(name):
        raise NoModelError(
            f"There is no model {name}. Give default, a Hugging Face name such as {ENGLISH}, or a "
            f"folder with model.onnx and {TOKENIZER}."
        )
    return _downloaded(name)


def _in_folder(name: str) -> ModelFiles | None:
    """Find a folder that was asked for, by its path or by its identity."""
    for path in filter(os.path.isdir, permission.asked_for()):
        if (files := _complete(Path(path).resolve())) and name in (path, _identity(files)):
            return files
    return None


def _identity(files: ModelFiles) -> str:
    return f"{files.folder.name}-{_digest(files.graph, files.graph.stat().st_mtime)}"


def _complete(folder: Path) -> ModelFiles | None:
    graph = next((folder / name for name in _GRAPHS if (folder / name).is_file()), None)
    return ModelFiles(folder, graph) if graph and (folder / TOKENIZER).is_file() else None


@cache
def _digest(graph: Path, changed: float) -> str:
    with graph.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:8]


def _downloaded(name: str) -> ModelFiles:
    """Fetch only data. The graph comes last, so a copy that has it is whole."""
    from tqdm import tqdm

    class Reporting(tqdm):  # type: ignore[misc]
        def __init__(self, *_: Any, total: float = 0, initial: float = 0, **__: Any) -> None:
            super().__init__(disable=True)
            self.total, self.n = total or 1, initial

        def update(self, n: float = 1) -> None:
            self.n += n
            report(f"Downloading the model ({self.total / 1e6:,.0f} MB)", self.n / self.total)

    hub = _hub()
    try:
        offered = hub.list_repo_files(name)
        graph = next((one for one in _GRAPHS if one in offered), None)
        if not graph or TOKENIZER not in offered:
            raise NoModelError(f"{name} has no ONNX file with a {TOKENIZER}. {_OTHERWISE}")
        for file in (TOKENIZER, POOLING, WINDOW, f"{graph}_data", graph):
            if file in offered:
                path = hub.hf_hub_download(name, file, tqdm_class=Reporting)
    except (NoModelError, CancelledError):
        raise
    except Exception as error:  # the client raises its own, its transport's and the system's
        raise NoModelError(
            f"The model {name} could not be downloaded ({type(error).__name__}). Check its name "
            f"and the network. {_OTHERWISE}"
        ) from error
    return ModelFiles(Path(path.removesuffix(str(Path(graph)))), Path(path))


def _hub() -> Any:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import huggingface_hub.constants

    huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY = True  # if the caller imported it first
    return huggingface_hub
