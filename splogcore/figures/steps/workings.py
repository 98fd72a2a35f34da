"""A cell's arithmetic as HTML. It holds numbers and formulas, and none of the user's text."""

from collections.abc import Sequence
from html import escape

from splogcore.analysis.steps.arithmetic import Arithmetic
from splogcore.analysis.steps.expressions import spelled
from splogcore.analysis.steps.reconstruction import Factors
from splogcore.transform.steps import STEPS

_TITLES = {step.name: f"{number} {step.title}" for number, step in enumerate(STEPS, 1)}
_PRODUCTS_WRITTEN = 3
_ROUNDING = (
    "This differs from the line above. Some step subtracted numbers that agree to about ten "
    "digits, and rounding decided what was left."
)


def arithmetic_html(arithmetic: Arithmetic, stage: str, is_held_out: bool) -> str:
    """Every step's result, and the working of the step at `stage`; the rest open on a click."""
    items = [_item("Count, c", arithmetic.counted, is_current=stage == "counts")]
    for worked in arithmetic.steps:
        lines = [_equation(equation.sides()) for equation in worked.equations]
        lines += [f'<p class="note">{escape(worked.note)}</p>'] * bool(worked.note)
        title, value = f"{_TITLES[worked.step]}: {worked.option}", worked.equations[-1].number.value
        is_open = stage in (worked.step, "counts")
        items.append(_item(title, value, "".join(lines), stage == worked.step, is_open))
    ending = "Held out; folded in as" if is_held_out else "The SVD receives"
    doubt = "" if arithmetic.agrees else f'<p class="note">{_ROUNDING}</p>'
    return _listed([*items, _item(ending, arithmetic.received, doubt, False, True, "received")])


def rebuilding_html(factors: Factors, row: int, column: int, rank: int, difference: float) -> str:
    u, sigma, v = factors.u[row, :rank], factors.sigma[:rank], factors.v[column, :rank]
    terms = [" × ".join(map(_factor, three)) for three in zip(u, sigma, v, strict=True)]
    if rank > _PRODUCTS_WRITTEN + 1:
        rest = (u * sigma * v)[_PRODUCTS_WRITTEN:]
        terms[_PRODUCTS_WRITTEN:] = [f"{_factor(rest.sum())} from the other {len(rest):,}"]
    body = '<p class="note">U × σ × V, added up over the K dimensions:</p>'
    body += "".join(f"<p>{'+ ' * bool(at)}{term}</p>" for at, term in enumerate(terms))
    rebuilt = float(factors.rebuilt(rank)[row, column])
    items = _item(f"Rebuilt with K = {rank}", rebuilt, body, True, True)
    return _listed([items, _item("Difference", difference)])


def _factor(value: float) -> str:
    return f"({spelled(value)})" if value < 0 else spelled(value)


def _equation(sides: Sequence[str]) -> str:
    name, *rest = map(escape, sides)
    return f'<p class="equation">{name} {" ".join(f"<span>= {side}</span>" for side in rest)}</p>'


def _item(
    title: str,
    value: float,
    body: str = "",
    is_current: bool = False,
    is_open: bool = False,
    mark: str = "",
) -> str:
    head = f'{escape(title)} <data class="{mark}" value="{value:.17g}">{spelled(value)}</data>'
    whole = f"<details{' open' * is_open}><summary>{head}</summary>{body}</details>"
    current = ' aria-current="step"' * is_current
    return f"<li{current}>{whole if body else f'<header>{head}</header>'}</li>"


def _listed(items: Sequence[str]) -> str:
    return f'<ol class="splog-arithmetic">{"".join(items)}</ol>'
