"""What the server may hold. Read before it starts, so that a bad value stops it."""

from splogcore.reading.limits import MEGABYTE, Limit
from splogcore.runtime.memory import budget
from splogcore.runtime.threads import THREADS

_BUDGET_MB = budget() // MEGABYTE

RESULTS_BYTES = Limit("SPLOG_CACHE_MB", min(1000, _BUDGET_MB * 2 // 3)).value * MEGABYTE
# Large work takes the cache's memory, but for this much.
LEAST_RESULTS_BYTES = min(RESULTS_BYTES, _BUDGET_MB // 10 * MEGABYTE)
UPLOADS_BYTES = Limit("SPLOG_UPLOADS_MB", min(1000, _BUDGET_MB // 10)).value * MEGABYTE
LARGE_JOBS = max(1, Limit("SPLOG_LARGE_JOBS", THREADS // 2).value)
LIFETIME = Limit("SPLOG_UPLOAD_MINUTES", 240).value * 60
