"""The retrieval test."""

from splogcore.latent.space import Space
from splogcore.ui.state import Session


def draw(session: Session, space: Space) -> None:
    """Not built yet."""
