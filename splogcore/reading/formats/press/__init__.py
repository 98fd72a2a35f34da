"""Downloads from press databases: a document an article."""

from typing import Any

from splogcore.reading.formats.cell_text import table_of_records
from splogcore.reading.formats.press import europresse, factiva, nexis
from splogcore.reading.formats.press.articles import Download
from splogcore.reading.formats.recognising import is_taken_for
from splogcore.reading.formats.trees import Around
from splogcore.reading.parts import ReadJob, Table
from splogcore.values.messages import SplogError, counted, shortened


def articles_in_page(job: ReadJob, root: Any, around: Around) -> Table | None:
    return _table(job, factiva.in_page(root, around) or europresse.in_page(root, around))


def articles_in_text(job: ReadJob, text: str) -> Table | None:
    """Read the articles of a Nexis or Factiva export, from the text of any kind of document."""
    return _table(job, nexis.in_text(text) or factiva.in_text(text))


def _table(job: ReadJob, download: Download | None) -> Table | None:
    if not download or not is_taken_for(job, download.service):
        return None
    service, articles, covers = download
    if not articles:
        raise SplogError(f"It is a list of results from {service}, without their texts.")
    job.draft.notices.append(
        f"Downloads from {service} were read as a document an article. "
        "To read one as it stands, set the sheet to none."
    )
    for cover in filter(None, map(str.split, covers)):
        job.leave_out("cover", f"It is no article: {shortened(' '.join(cover))}")
    if undated := sum(not article.get("date") for article in articles):
        job.notice(f"No date was found in {counted(undated, 'article')}.")
    if len(articles) == 1:
        articles[0]["id"] = job.file.stem
    return table_of_records(job, enumerate(articles, 1))._replace(answers=("text",))
