"""All that the server holds for its visitors."""

from splogcore.reading.limits import MEGABYTE, Limit
from splogcore.ui.serving.cache import Cache
from splogcore.ui.serving.lanes import Lane
from splogcore.ui.serving.uploads import Uploads
from splogcore.values.threads import THREADS

RESULTS = Cache(Limit("SPLOG_CACHE_MB", 1000).value * MEGABYTE)
UPLOADS = Uploads(
    budget=Limit("SPLOG_UPLOADS_MB", 1000).value * MEGABYTE,
    lifetime=Limit("SPLOG_UPLOAD_MINUTES", 240).value * 60,
    on_forget=RESULTS.forget,
)
# Large jobs queue apart, so that they never hold up small ones.
SMALL_JOBS = Lane(THREADS, patience=0.4)
LARGE_JOBS = Lane(max(1, Limit("SPLOG_LARGE_JOBS", max(1, THREADS // 2)).value))
