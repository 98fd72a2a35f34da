"""All that the server holds for its visitors."""

from streamlit import runtime

from splogcore.runtime.memory import KEEPER, room, spare
from splogcore.runtime.threads import THREADS
from splogcore.ui.serving import budgets
from splogcore.ui.serving.queue import WorkQueue
from splogcore.ui.serving.results import Results
from splogcore.ui.serving.uploads import Uploads
from splogcore.ui.serving.visitors import Visitors


def _forget_all_made_from(key: str) -> None:
    RESULTS.forget(key)
    VISITORS.forget(key)
    if runtime.exists():
        for _ in range(2):  # Streamlit keeps a finished download until it has been passed twice
            runtime.get_instance().media_file_mgr.remove_orphaned_files()


def _spare() -> float:
    """Not all large work has an estimate, so the cache makes way for any."""
    return min(spare(), room() / 3) if QUEUE.large_jobs else spare()


RESULTS = Results(budgets.RESULTS_BYTES, _spare, budgets.LEAST_RESULTS_BYTES)
KEEPER.reserved, KEEPER.trim = budgets.LEAST_RESULTS_BYTES + budgets.UPLOADS_BYTES, RESULTS.trim

QUEUE: WorkQueue = WorkQueue(RESULTS, THREADS + 1, budgets.LARGE_JOBS, patience=0.3)
UPLOADS = Uploads(budgets.UPLOADS_BYTES, budgets.LIFETIME, _forget_all_made_from)
VISITORS = Visitors(budgets.LIFETIME)
