"""A change of settings that a diagnosis offers."""

import shlex
from typing import NamedTuple


class Remedy(NamedTuple):
    label: str
    changes: dict[str, object]  # arguments of read, count, Recipe or project, by name

    @property
    def flags(self) -> str:
        words = []
        for name, value in self.changes.items():
            for one in value if isinstance(value, tuple) else (value,):
                words += [f"--{name.replace('_', '-')}", *([] if one is True else [str(one)])]
        return shlex.join(words)
