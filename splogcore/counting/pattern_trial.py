"""A script that runs patterns over texts, and fails once that has taken the time it is given."""

import os
import pickle
import sys
import threading
import time

import pyarrow as pa
import pyarrow.compute as pc


def _fail_at(deadline: float) -> None:
    while time.process_time() < deadline:
        time.sleep(0.05)
    os._exit(1)


if __name__ == "__main__":
    patterns, starts, data, second, foreign, seconds = pickle.load(sys.stdin.buffer)
    # From bytes, since from a list Arrow would first spend a second on importing pandas.
    buffers = pa.py_buffer(starts), pa.py_buffer(data)
    strings = pa.LargeStringArray.from_buffers(len(starts) // 8 - 1, *buffers)
    threading.Thread(target=_fail_at, args=(time.process_time() + seconds,), daemon=True).start()
    for pattern in patterns:
        pc.replace_substring_regex(strings, pattern, "")
    for pattern in second:
        for text in foreign:
            pattern.sub("", text, concurrent=True)
