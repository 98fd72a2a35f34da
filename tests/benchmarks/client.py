"""A visitor that speaks Streamlit's protocol without a browser, so that a hundred fit at once.

Like a browser it polls when it is told to, and says which large messages it already has.
"""

import asyncio
import json
import math
import time

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect


class Client:
    def __init__(self, secrets=()):
        self.secrets, self.seen, self.errors = secrets, set(), []
        self.late = []  # seconds until what follows a map, such as its ring; infinite if never
        self.elements, self.query, self.page, self._page_hash = {}, "", "", ""
        self._cached, self._coming, self._poll, self._turn = {}, {}, None, asyncio.Lock()

    async def open(self, url, page, query):
        address = url.replace("http", "ws") + "/_stcore/stream"
        self._socket = await connect(
            address,
            max_size=None,
            proxy=None,
            ping_interval=None,
            compression=None,
            open_timeout=60,
        )
        self.query = query
        return await self.go_to(page)

    async def close(self):
        async with self._turn:
            self._stop_polling()
            await self._socket.close()

    async def settled(self):
        """Wait for the chance ring, and other work behind the page."""
        while self._poll or self._turn.locked():
            await asyncio.sleep(0.2)

    async def go_to(self, page):
        self.page, self._page_hash = page, ""
        return await self.run()

    def find(self, name):
        """The element with this key or label, if the page has it."""
        for id, element in self.elements.items():
            if id.split("-", 2)[-1] == name or getattr(element, "label", None) == name:
                return element
        return None

    def press(self, name):
        return self.run({"id": self.find(name).id, "trigger_value": True})

    def choose(self, name, option):
        """In a select box or a text box, or among buttons."""
        element = self.find(name)
        if type(element).__name__ in ("ButtonGroup", "MultiSelect", "Slider"):
            return self.run({"id": element.id, "string_array_value": {"data": [option]}})
        return self.run({"id": element.id, "string_value": option})

    def options(self, name):
        return [getattr(option, "content", option) for option in self.find(name).options]

    def data(self, name):
        """What a component of our own was sent."""
        return json.loads(self.find(name).json)

    def trigger(self, name, event, value):
        id = f"$$STREAMLIT_INTERNAL_KEY_{self.find(name).id}__events"
        return self.run(
            {"id": id, "json_trigger_value": json.dumps([{"event": event, "value": value}])}
        )

    def paste(self, table):
        return self.run(
            {
                "id": self.find("One document to a paragraph, or to a line").id,
                "string_value": table,
            },
            {"id": self.find("It is a table with a header").id, "bool_value": True},
            {"id": self.find("Read this text").id, "trigger_value": True},
        )

    async def run(self, *widgets, **request):
        """Seconds until the whole page has come, with any wait for a poll to end."""
        start = time.perf_counter()
        async with self._turn:
            request |= {"page_name": self.page, "page_script_hash": self._page_hash}
            request |= {"query_string": self.query}
            request |= {
                "widget_states": {"widgets": widgets},
                "cached_message_hashes": self._cached,
            }
            await self._socket.send(BackMsg(rerun_script=request).SerializeToString())
            while not self._take(await self._socket.recv()):
                pass
            self.elements = self._coming
        return time.perf_counter() - start

    def _take(self, raw):
        """Whether it ends the run."""
        self.seen |= {secret for secret in self.secrets if secret.encode() in raw}
        message = ForwardMsg.FromString(raw)
        if message.metadata.cacheable:
            self._cached[message.hash] = message
        message = self._cached[message.ref_hash] if message.ref_hash else message
        match message.WhichOneof("type"):
            case "new_session" if not message.metadata.run.fragment_ids:
                self._coming = {}  # the old page stays until the new one has come
                self._stop_polling()
            case "navigation":
                self._page_hash = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "auto_rerun" if not self._poll:
                self._poll = asyncio.create_task(self._keep_polling(message.auto_rerun))
            case "delta" if message.delta.HasField("new_element"):
                self._note(message.delta.new_element, raw)
            case "script_finished":
                return message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return False

    def _note(self, element, raw):
        kind = element.WhichOneof("type")
        if id := getattr(body := getattr(element, kind), "id", ""):
            self._coming[id] = body
        if kind in ("exception", "alert") or b'class="splog-error"' in raw:
            self.errors.append(f"{self.page}?{self.query}: {str(element)[:300]}")

    def _stop_polling(self):
        self._poll = None

    async def _keep_polling(self, asked):
        number, start = len(self.late), time.perf_counter()
        self.late.append(math.inf)
        await asyncio.sleep(asked.interval)
        while self._poll is asyncio.current_task():
            if not self._turn.locked():
                await self.run(fragment_id=asked.fragment_id, is_auto_rerun=True)
                if self._poll is not asyncio.current_task():  # the page was drawn again
                    self.late[number] = time.perf_counter() - start
            await asyncio.sleep(asked.interval)
