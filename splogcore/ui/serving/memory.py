"""All that the server holds for its visitors."""

from streamlit import runtime

from splogcore.reading.limits import MEGABYTE, Limit
from splogcore.ui.serving.queue import WorkQueue
from splogcore.ui.serving.results import Results
from splogcore.ui.serving.uploads import Uploads
from splogcore.ui.serving.visitors import Visitors
from splogcore.values.threads import THREADS


def _forget_all_made_from(key: str) -> None:
    _RESULTS.forget(key)
    VISITORS.forget(key)
    if runtime.exists():
        for _ in range(2):  # Streamlit keeps a finished download until it has been passed twice
            runtime.get_instance().media_file_mgr.remove_orphaned_files()


_RESULTS = Results(Limit("SPLOG_CACHE_MB", 1000).value * MEGABYTE)
_LARGE_JOBS = max(1, Limit("SPLOG_LARGE_JOBS", THREADS // 2).value)
_LIFETIME = Limit("SPLOG_UPLOAD_MINUTES", 240).value * 60

QUEUE = WorkQueue(_RESULTS, THREADS, _LARGE_JOBS, patience=0.4)
UPLOADS = Uploads(
    Limit("SPLOG_UPLOADS_MB", 1000).value * MEGABYTE, _LIFETIME, _forget_all_made_from
)
VISITORS = Visitors(_LIFETIME)
