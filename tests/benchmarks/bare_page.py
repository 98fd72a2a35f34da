"""The least that a Streamlit page can do for a toggle: hand Plotly as many new points."""

import base64
import os

import numpy as np
import streamlit as st

from splogcore.ui.serving import server

SCRIPT = """
const script = Object.assign(document.createElement("script"), { src: "/splog/plotly.js" });
const loaded = new Promise((onload) => document.head.append(Object.assign(script, { onload })));
export default async function ({ data, parentElement }) {
  await loaded;
  const unpack = (text) => {
    const binary = atob(text), bytes = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
    return new Float32Array(bytes.buffer);
  };
  const graph = parentElement.querySelector(".splog-map");
  const trace = { type: "scattergl", mode: "markers", x: unpack(data.x), y: unpack(data.y) };
  const layout = { width: 794, height: 551 }, config = { plotGlPixelRatio: devicePixelRatio };
  await Plotly.react(graph, [{ ...trace, marker: { size: 3 } }], layout, config);
  graph.dataset.picture = data.picture;
}
"""


def main():
    choice = st.pills("Points", ["a", "b"], default="a", required=True, key="step-distortion")
    shape = 2, int(os.environ["POINTS"])
    x, y = np.random.default_rng(ord(choice)).standard_normal(shape, np.float32)
    data = {"x": base64.b64encode(x).decode(), "y": base64.b64encode(y).decode(), "picture": choice}
    page = '<div class="splog-map"></div>'
    st.components.v2.component("bare", html=page, js=SCRIPT, isolate_styles=False)(
        key="k", data=data
    )


# Without the first route, which would load the map's scripts.
app = st.App(main, routes=server.routes(tuple)[1:], lifespan=server.lifespan)
