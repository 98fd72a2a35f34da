"""All that the server holds for its visitors."""

from splogcore.reading.limits import MEGABYTE, Limit
from splogcore.ui.cache import Cache
from splogcore.ui.uploads import Uploads

RESULTS = Cache(Limit("SPLOG_CACHE_MB", 1000).value * MEGABYTE)
UPLOADS = Uploads(
    budget=Limit("SPLOG_UPLOADS_MB", 1000).value * MEGABYTE,
    lifetime=Limit("SPLOG_UPLOAD_MINUTES", 240).value * 60,
    on_forget=RESULTS.forget,
)
