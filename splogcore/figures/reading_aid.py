"""The sentence that says how to read a map."""

from splogcore.latent.scales import SCALES
from splogcore.latent.view import View
from splogcore.values.wording import percent


def how_to_read(view: View, with_terms: bool = False) -> str:
    also = ", each + one of the strongest terms" if with_terms and view.points != "terms" else ""
    shown = float(view.axis_shares.sum())
    return (
        f"Each point is a {view.noun}{also}: {SCALES[view.scale].reading}. These two axes show "
        f"{percent(shown)} of the corpus and lose {percent(1 - shown)}."
    )
