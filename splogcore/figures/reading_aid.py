"""The sentence that says how to read a map."""

from splogcore.latent.scales import SCALES
from splogcore.latent.view import View
from splogcore.values.wording import percent


def how_to_read(view: View) -> str:
    shown = float(view.axis_shares.sum())
    return (
        f"Each point is a {view.noun}: {SCALES[view.scale].reading}. These two axes show "
        f"{percent(shown)} of the corpus and lose {percent(1 - shown)}."
    )
