"""What is said beside a map, to help in reading it."""

from splogcore.figures.map_scene import sampling_notice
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


def notices_of(view: View) -> list[str]:
    return [*sampling_notice(view), *view.notices]
