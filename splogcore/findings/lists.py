"""Sets and pins as HTML. All of it is users' text, or came in anyone's project file."""

from collections.abc import Sequence
from html import escape

from splogcore.figures import snippets
from splogcore.findings.pins import Pin, in_plain_words
from splogcore.findings.sets import NamedSet
from splogcore.values.messages import counted, shortened

_LONGEST_NOTE = 90


def set_list(sets: Sequence[NamedSet], sizes: Sequence[int], picked: str) -> str:
    return _listing(
        [
            (f"set:{one.name}", swatch(one) + escape(one.name), f"{size:,}", one.note)
            for one, size in zip(sets, sizes, strict=True)
        ],
        picked,
    )


def pin_list(pins: Sequence[Pin], picked: str) -> str:
    rows = [
        (f"pin:{n}", f"{n}. {escape(pin.title)}", "", pin.note) for n, pin in enumerate(pins, 1)
    ]
    return _listing(rows, picked)


def swatch(one: NamedSet) -> str:
    return f'<u class="splog-swatch" style="background:{escape(one.colour)}"></u>'


def _listing(rows: list[tuple[str, str, str, str]], picked: str) -> str:
    buttons = (
        snippets.button(
            pick,
            f"<b>{name}</b><i>{figure}</i><p>{escape(shortened(note, _LONGEST_NOTE))}</p>",
            "current" if pick == picked else "",
        )
        for pick, name, figure, note in rows
    )
    return f'<div class="splog-rows splog-found">{"".join(buttons)}</div>'


def exhibit_html(pin: Pin) -> str:
    """Show what a pin holds. Its picture is an image, which runs no script and fetches nothing."""
    exhibit, parts = pin.exhibit, []
    if pin.filter_words:
        parts.append(f"<p>{escape(pin.filter_words)}</p>")
    if exhibit.picture:
        parts.append(f'<img alt="The pinned picture" src="{exhibit.picture_address}">')
    if quoted := exhibit.quotation:
        parts.append(
            f"<blockquote>{escape(quoted.text)}<cite>{escape(quoted.id)}</cite></blockquote>"
        )
    if exhibit.caption:
        parts.append(f"<figcaption>{escape(exhibit.caption)}</figcaption>")
    if table := exhibit.table:
        head, *rows = in_plain_words(table)
        parts.append(f"<div>{snippets.table(head, rows)}</div>")
        if table.rows_left_out:
            parts.append(f"<small>And {counted(table.rows_left_out, 'more row')}.</small>")
    return f'<figure class="splog-exhibit">{"".join(parts)}</figure>'
