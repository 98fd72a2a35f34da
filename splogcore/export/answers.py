"""The answer to a question as a figure, in the format of a file's suffix."""

from collections.abc import Sequence
from typing import BinaryIO

from splogcore.analysis.attribution import Attribution
from splogcore.analysis.questions.contrasts import Contrast
from splogcore.analysis.questions.trends import Trend
from splogcore.runtime.files import Writer

FIGURE_SUFFIXES = (".svg", ".pdf", ".png")


def figure_writer(
    answer: Contrast | Trend | Attribution, title: str, suffix: str, sides: Sequence[str] = ()
) -> Writer:
    def write(stream: BinaryIO) -> list[str]:
        from splogcore.figures.printed.answers import print_answer

        return print_answer(answer, title, sides, suffix[1:], stream)

    return write
