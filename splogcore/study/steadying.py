"""Keep a picture familiar from one setting to the next, without changing any setting.

A fit's signs are arbitrary, and so are its themes' numbers. When a plane or a set of themes is
first seen, it gets those that best match the last picture, and it keeps them for good. Links and
exports carry them, as `flip` and `theme_numbers`, so that they give the picture on the screen.
"""

from collections.abc import Hashable
from dataclasses import replace

from splogcore.analysis.renumbering import Membership, matching_numbers, membership
from splogcore.latent.view import View, flipped, matching_flip
from splogcore.settings.declared import Settings, Stage
from splogcore.study.sources import Source
from splogcore.study.study import Study


class Steadier:
    """One visitor's, for one corpus."""

    def __init__(self, source: Source) -> None:
        self._defaults, self._first_mirrors = source.defaults, source.mirrors
        self._mirrors = {source.defaults.up_to(Stage.TURN): source.mirrors}
        self._numbers = {_partition(source.defaults): source.defaults.theme_numbers}
        self._last_mirrors = source.mirrors
        self._last_themes: tuple[Hashable, Membership] | None = None

    def as_drawn(self, settings: Settings) -> Settings:
        """The visitor's own mirror goes on top of the one that steadies the picture."""
        mirrors = self._mirrors.get(settings.up_to(Stage.TURN), self._last_mirrors)
        if settings.has_named_ends:
            mirrors = frozenset()
        numbers = self._numbers.get(_partition(settings), ()) if settings.has_themes else ()
        return replace(settings.mirroring(settings.mirrored_axes ^ mirrors), theme_numbers=numbers)

    def as_chosen(self, drawn: Settings) -> Settings:
        """The inverse, for a link."""
        if drawn.has_themes:
            self._numbers[_partition(drawn)] = drawn.theme_numbers
        settings = replace(drawn, theme_numbers=self._defaults.theme_numbers)
        self._mirrors.setdefault(settings.up_to(Stage.TURN), self._first_mirrors)
        return replace(settings, flip=self.as_drawn(settings).flip)

    def numbered(self, study: Study, chosen: Settings) -> Study:
        """`study` has the `chosen` settings, less any that do not apply."""
        key, last = _partition(chosen), self._last_themes
        if key not in self._numbers:
            self._numbers[key] = matching_numbers(last[1], study.found_themes()) if last else ()
        study = study.changed(theme_numbers=self._numbers[key])
        if not last or last[0] != (key, self._numbers[key]):
            self._last_themes = (key, self._numbers[key]), membership(study.found_themes())
        return study

    def steadied(self, view: View, chosen: Settings, last: View | None) -> View:
        chosen, has_signs = (
            replace(chosen, axes=view.axes),
            not (view.wedges or chosen.has_named_ends),
        )
        if (plane := chosen.up_to(Stage.TURN)) not in self._mirrors and has_signs:
            usual, self._mirrors[plane] = self.as_drawn(chosen), self._last_mirrors
            if last and (last.points, last.axes) == (view.points, view.axes):
                best = replace(usual, flip=matching_flip(flipped(view, usual.flip), last))
                self._mirrors[plane] ^= best.mirrored_axes ^ usual.mirrored_axes
        self._last_mirrors = self._mirrors.get(plane, self._last_mirrors)
        return flipped(view, self.as_drawn(chosen).flip)


def _partition(settings: Settings) -> Hashable:
    return settings.up_to(Stage.FIT), settings.themes
