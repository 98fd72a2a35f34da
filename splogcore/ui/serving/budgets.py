"""What the server may hold. Read before it starts, so that a bad value stops it."""

from splogcore.reading.limits import MEGABYTE, Limit
from splogcore.values.threads import THREADS

RESULTS_BYTES = Limit("SPLOG_CACHE_MB", 1000).value * MEGABYTE
UPLOADS_BYTES = Limit("SPLOG_UPLOADS_MB", 1000).value * MEGABYTE
LARGE_JOBS = max(1, Limit("SPLOG_LARGE_JOBS", THREADS // 2).value)
LIFETIME = Limit("SPLOG_UPLOAD_MINUTES", 240).value * 60
