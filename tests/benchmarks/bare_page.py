"""The least that a Streamlit page can do for a toggle: paint as many new points."""

import base64
import os
from contextlib import nullcontext
from functools import partial

import numpy as np
import streamlit as st

from splogcore.ui.serving import server

SCRIPT = """
export default function ({ data, parentElement }) {
  const unpack = (text) => {
    const binary = atob(text), bytes = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
    return new Float32Array(bytes.buffer);
  };
  const graph = parentElement.querySelector(".splog-map");
  const [x, y, pen] = [unpack(data.x), unpack(data.y), graph.getContext("2d")];
  pen.clearRect(0, 0, graph.width, graph.height);
  for (let i = 0; i < x.length; i++) pen.fillRect(397 + 70 * x[i], 275 + 70 * y[i], 3, 3);
  graph.dataset.picture = data.picture;
}
"""


def main():
    choice = st.pills("Points", ["a", "b"], default="a", required=True, key="step-distortion")
    shape = 2, int(os.environ["POINTS"])
    x, y = np.random.default_rng(ord(choice)).standard_normal(shape, np.float32)
    data = {"x": base64.b64encode(x).decode(), "y": base64.b64encode(y).decode(), "picture": choice}
    page = '<canvas class="splog-map" width="794" height="551"></canvas>'
    st.components.v2.component("bare", html=page, js=SCRIPT, isolate_styles=False)(
        key="k", data=data
    )


app = st.App(main, lifespan=partial(server.lifespan, lambda: nullcontext(tuple)))
