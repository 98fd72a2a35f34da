"""`splog evaluate`."""

from pathlib import Path
from typing import Any

import click

from splogcore.analysis import retrieval
from splogcore.analysis.search import require_searchable
from splogcore.cli.flags import OUTPUT, fitting_command
from splogcore.cli.running import running
from splogcore.reading.judgements import read_judged
from splogcore.reading.parts import File
from splogcore.reading.paths import read_bytes

_FILE: dict[str, Any] = {"required": True, "type": Path, "metavar": "FILE"}


@OUTPUT
@fitting_command
@click.option("--queries", help="A table of id and text.", **_FILE)
@click.option("--qrels", help="A table of query_id, doc_id and any relevance, or TREC's.", **_FILE)
def evaluate(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print the precision of word matching and of LSA on judged queries."""
    with running(inputs, flags) as run:
        paths = flags["queries"], flags["qrels"]
        asked, judgements = (File(path.name, read_bytes(path)) for path in paths)
        space = run.space()
        require_searchable(space)
        result = retrieval.evaluate(space, read_judged(asked, judgements, space.counts.corpus.ids))
        run.say([*result.notices, result.summary])
        run.write(result.to_frame())
