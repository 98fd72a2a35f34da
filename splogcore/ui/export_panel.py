"""Ways to take a map away."""

from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.ui.state import Session


def draw(session: Session, space: Space, view: View) -> None:
    """Not built yet."""
