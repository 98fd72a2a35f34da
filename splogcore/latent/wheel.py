"""The wheel's themes, carried over to a plane."""

from dataclasses import replace

from splogcore.latent.space import Space
from splogcore.latent.themes import Themes
from splogcore.latent.view import View


def with_themes(view: View, space: Space, themes: Themes) -> View:
    """A plane `view` of `space`, to be coloured and named by `themes`. No point moves."""
    if view.wedges:
        return view
    return replace(view, themes=themes, theme_of=themes.of_points(space.cloud(view.points)))
