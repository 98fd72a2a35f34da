"""Take Project Gutenberg's licence off a book."""

import re

from splogcore.reading.parts import ReadJob

_START = re.compile(
    r"\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,400}\*{3}"
    r"|\*END\*? ?THE SMALL PRINT![^\n]*",
    re.IGNORECASE,
)
_END = re.compile(
    r"\*{3} ?END OF (?:THE|THIS) PROJECT GUTENBERG|^End of (?:the |this )?Project Gutenberg",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_HEADER = 30_000


def without_licence(text: str, job: ReadJob) -> str:
    if "GUTENBERG" not in text and "Gutenberg" not in text:
        return text
    start = _START.search(text, 0, _LONGEST_HEADER)
    end = _END.search(text, start.end() if start else 0)
    if start or end:
        job.draft.notices.append("Project Gutenberg's licence header and footer were left out.")
    return text[start.end() if start else 0 : end.start() if end else None]
