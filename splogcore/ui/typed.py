"""Boxes for notes and names, whose text reaches the study as it is typed.

Streamlit's own send it only when they lose the focus, and only with a run of the page.
"""

from collections.abc import Callable

from splogcore.findings.found import Findings, Item, identity_of
from splogcore.findings.pins import Pin
from splogcore.ui import components
from splogcore.ui.session import corpora
from splogcore.ui.session.state import Field, Session


def box(
    session: Session,
    key: str,
    label: str,
    subject: object,
    read: Callable[[Findings], str],
    write: Callable[[str], object],
    lines: int = 1,
    placeholder: str = "",
    about: str = "",
) -> None:
    """Draw a box for the text that `read` finds of `subject`, which people know as `about`.

    With a placeholder, its label is hidden. A box of one line is taken when it is left, and a
    larger one with each letter.
    """
    session.fields[name := f"{key}-{subject}"] = Field(read, write, lines == 1)
    record = session.remembered()
    data = {
        "tab": session.tab,
        "version": session.version,
        "field": name,
        # These tell whether it is the same box after a restart, when its name is another.
        "corpora": [corpora.identity_of(one) or one for one in (*record.file.links, record.key)],
        "about": about,
        "text": read(session.findings),
        "label": label,
        "lines": lines,
        "placeholder": placeholder,
    }
    components.mount("typed", key, data)


def part_box(
    session: Session,
    thing: Item,
    part: str,
    write: Callable[[str], object],
    lines: int = 1,
) -> None:
    """Draw a box for the name, the title or the note of a set or a pin."""

    def read(findings: Findings) -> str:
        return str(getattr(findings.latest(thing), part))

    kind, about = ("pin", thing.title) if isinstance(thing, Pin) else ("set", thing.name)
    label, hint = part.capitalize(), f"A {part}"
    box(session, f"{kind}-{part}", label, identity_of(thing), read, write, lines, hint, about)
