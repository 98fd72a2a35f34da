from splogcore.lessons.lesson import LessonCorpus
from splogcore.settings.declared import Settings
from splogcore.study.sources import of_corpus
from splogcore.study.study import Study
from splogcore.ui.serving.queue import WorkQueue
from splogcore.ui.serving.results import Results


def _other_axes(scores):
    """Takes UMAP's place, which has its own test: a plane that is not the SVD's best."""
    return scores[:, [0, -1]]


def lesson_corpus(corpus, colour=""):
    queue = WorkQueue(Results(10**9), places=1, large_places=1, patience=1)
    return LessonCorpus(Study.of(of_corpus("key", corpus), Settings(), queue), colour, _other_axes)
