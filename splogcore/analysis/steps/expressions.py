"""Numbers that remember how they were computed, so what is shown is what was done."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import SupportsFloat

from splogcore.transform.matrix import DUST

SHOWN_DIGITS = 5
_SUM, _PRODUCT, _POWER, _ATOM = range(4)


def number_text(value: float, digits: int = SHOWN_DIGITS) -> str:
    """Write whole numbers in full, and others to `digits` significant figures."""
    is_whole = abs(value) < 1e12 and (value == round(value) or abs(value) >= 10**digits)
    return (f"{round(value):d}" if is_whole else f"{value:.{digits}g}").replace("-", "−")


@dataclass(frozen=True)
class Number:
    value: float
    formula: str  # in symbols
    template: str  # the same, with {} for each of `inputs`
    inputs: tuple[float, ...]
    binding: int = _ATOM

    def substituted(self, digits: int = SHOWN_DIGITS) -> str:
        """The formula with its numbers in place."""
        texts = [number_text(value, digits) for value in self.inputs]
        may_stand_bare = self.template.startswith("{}") and not self.template.startswith("{} ^")
        return self.template.format(
            *(
                f"({text})" if text[0] == "−" and (position or not may_stand_bare) else text
                for position, text in enumerate(texts)
            )
        )

    def __add__(self, other: "Number") -> "Number":
        return self._joined("+", other, _sum(self.value, other.value), _SUM)

    def __sub__(self, other: "Number") -> "Number":
        return self._joined("−", other, _sum(self.value, -other.value), _SUM)

    def __mul__(self, other: "Number") -> "Number":
        return self._joined("×", other, self.value * other.value, _PRODUCT)

    def __truediv__(self, other: "Number") -> "Number":
        return self._joined("/", other, self.value / other.value, _PRODUCT)

    def __pow__(self, other: "Number") -> "Number":
        return self._joined("^", other, self.value**other.value, _POWER)

    def _joined(self, sign: str, other: "Number", value: float, binding: int) -> "Number":
        left = "({})" if self.binding < binding else "{}"
        right = "({})" if other.binding <= binding else "{}"
        shape = f"{left} {sign} {right}"
        formula = shape.format(self.formula, other.formula)
        template = shape.format(self.template, other.template)
        return Number(value, formula, template, self.inputs + other.inputs, binding)


def _sum(first: float, second: float) -> float:
    """Add two numbers, so that equal ones cancel exactly, as they do in the matrix."""
    return 0.0 if abs(first + second) <= DUST * abs(first) else first + second


def named(name: str, value: SupportsFloat) -> Number:
    return Number(float(value), name, "{}", (float(value),))


def constant(value: float) -> Number:
    return Number(value, number_text(value), number_text(value), ())


def _function(name: str, compute: Callable[[float], float]) -> Callable[[Number], Number]:
    def apply(of: Number) -> Number:
        return Number(
            compute(of.value), f"{name}({of.formula})", f"{name}({of.template})", of.inputs
        )

    return apply


log2 = _function("log₂", math.log2)
sqrt = _function("√", math.sqrt)
tan = _function("tan", math.tan)
tanh = _function("tanh", math.tanh)
cos = _function("cos", lambda degrees: math.cos(math.radians(degrees)))
sin = _function("sin", lambda degrees: math.sin(math.radians(degrees)))
