"""Settle dates such as 3/4/21, which can be read in more than one order."""

import streamlit as st

from splogcore.reading.parts import DATE_ORDERS
from splogcore.reading.tables.metadata import DATE_ORDER, ORDER_NAMES
from splogcore.settings.declared import SETTINGS
from splogcore.ui import widgets
from splogcore.ui.session.state import Session


def draw(session: Session) -> None:
    """Nothing, unless a column is in doubt or an order has been chosen."""
    now = session.settings
    doubts = [one for one in session.last_guesses if one.option == DATE_ORDER and one.choices]
    if not (now.date_order or doubts):
        return
    offered = {now.date_order, *(order for one in doubts for order in one.choices)}
    titles = {"": "Not chosen"} | {
        order: ORDER_NAMES[order].capitalize() for order in DATE_ORDERS if order in offered
    }
    if not now.date_order:
        titles[""] = f"{ORDER_NAMES[doubts[0].value].capitalize()} (as read)"
    st.selectbox(
        SETTINGS[DATE_ORDER].title,
        list(titles),
        format_func=titles.__getitem__,
        help="3/4 is 3 April with the day first, and 4 March with the month first.",
        **widgets.bound(
            f"date-order-{titles['']}",
            now.date_order or "",
            lambda order: session.change(date_order=order or None),
        ),
    )
