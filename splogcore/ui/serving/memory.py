"""All that the server holds for its visitors."""

from splogcore.runtime.memory import KEEPER, room, spare
from splogcore.runtime.threads import THREADS
from splogcore.ui import streamlit_internals
from splogcore.ui.serving import budgets
from splogcore.ui.serving.queue import WorkQueue
from splogcore.ui.serving.results import Results
from splogcore.ui.serving.uploads import Uploads
from splogcore.ui.serving.visitors import Visitors


def _forget_all_made_from(key: str) -> None:
    RESULTS.forget(key)
    VISITORS.forget(key)
    streamlit_internals.drop_finished_downloads()


def _spare() -> float:
    """Give the bytes left for the cache. It makes way for large work with no estimate."""
    return min(spare(), room() / 3) if QUEUE.large_jobs else spare()


RESULTS = Results(budgets.RESULTS_BYTES, _spare, budgets.LEAST_RESULTS_BYTES)
KEEPER.reserved, KEEPER.trim = budgets.LEAST_RESULTS_BYTES + budgets.UPLOADS_BYTES, RESULTS.trim

QUEUE: WorkQueue = WorkQueue(RESULTS, THREADS + 1, budgets.LARGE_JOBS, patience=0.3)
KEEPER.admit = QUEUE.room_for
UPLOADS = Uploads(budgets.UPLOADS_BYTES, budgets.LIFETIME, _forget_all_made_from)
VISITORS = Visitors(budgets.LIFETIME)
