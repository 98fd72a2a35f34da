"""A visitor that speaks Streamlit's protocol without a browser, so that thirty fit at once."""

import time

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

FINISHED = ForwardMsg.ScriptFinishedStatus.FINISHED_SUCCESSFULLY


class Client:
    def __init__(self, secrets):
        self.secrets, self.seen = secrets, set()
        self.widgets, self.errors, self.was_told_to_wait = {}, [], False
        self.query = "sample=given"  # a link opens on the plane

    async def connect(self, url):
        address = url.replace("http", "ws") + "/_stcore/stream"
        self.socket = await connect(
            address, max_size=None, proxy=None, ping_interval=None, compression=None
        )
        await self.run()
        return self

    def widget(self, ending):
        return next(id for name, id in self.widgets.items() if name.endswith(ending))

    async def run(self, page="", **values):
        """Seconds until the whole page has come. Each value is a widget's id, field and value."""
        message = BackMsg()
        message.rerun_script.query_string, message.rerun_script.page_name = self.query, page
        for id, field, value in values.values():
            state = message.rerun_script.widget_states.widgets.add(id=id)
            if field == "string_array_value":
                state.string_array_value.data.extend(value)
            else:
                setattr(state, field, value)
        start, self.has_map = time.perf_counter(), False
        await self.socket.send(message.SerializeToString())
        while True:
            raw = await self.socket.recv()
            self.seen |= {secret for secret in self.secrets if secret.encode() in raw}
            answer = ForwardMsg.FromString(raw)
            kind = answer.WhichOneof("type")
            if kind == "script_finished" and answer.script_finished == FINISHED:
                return time.perf_counter() - start
            if kind == "page_info_changed":
                self.query = answer.page_info_changed.query_string
            if kind == "delta" and answer.delta.HasField("new_element"):
                self._note(answer.delta.new_element, raw)

    def _note(self, element, raw):
        kind = element.WhichOneof("type")
        if id := getattr(getattr(element, kind), "id", ""):
            self.widgets[id] = self.widgets[getattr(getattr(element, kind), "label", "")] = id
        self.has_map |= kind == "bidi_component" and b"splog_map" in raw
        self.was_told_to_wait |= b"The server is busy" in raw
        if kind in ("exception", "alert") or b'class="splog-error"' in raw:
            self.errors.append(str(element)[:300])

    async def toggle(self, step, option):
        taken = await self.run(pill=(self.widget(f"step-{step}"), "string_array_value", [option]))
        if not self.has_map:
            self.errors.append(f"no map after {step} {option}")
        return taken

    async def paste(self, text):
        await self.run("corpus")
        box = self.widget("to a line"), "string_value", text
        await self.run(
            "corpus", box=box, submit=(self.widget("Read this text"), "trigger_value", True)
        )
        await self.run()
