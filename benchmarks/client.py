"""A visitor with no browser: it speaks Streamlit's protocol and the channel's, as a page does."""

import json
from collections.abc import Callable
from typing import Any
from uuid import uuid4

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

Json = dict[str, Any]


class Client:
    """`data` is what the page's main view was last given, and `errors` has all that went wrong."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._page, self._sent = socket, uuid4().hex, 0
        self._component = self._fragment = self._script = ""
        self._holds: dict[str, int] = {}
        self.data: Json = {}
        self.errors: list[str] = []

    @classmethod
    async def open(cls, url: str, **resume: object) -> "Client":
        address = f"{url.replace('http', 'ws')}/_stcore/stream"
        client = cls(
            await connect(
                address, origin=url, subprotocols=["streamlit"], max_size=None, proxy=None
            )
        )
        await client._run(BackMsg(rerun_script={}), lambda: bool(client.data))
        await client.post("Resume", **resume)
        return client

    async def post(self, kind: str, **fields: object) -> Json:
        """Send an event, and wait for the scene that answers it."""
        self._sent += 1
        outbox = {
            "session": self.data["channel"]["session"],
            "page": self._page,
            "first": self._sent,
        }
        outbox |= {"events": [{"kind": kind, **fields}], "holds": self._holds}
        message = BackMsg(
            rerun_script={"fragment_id": self._fragment, "page_script_hash": self._script}
        )
        message.rerun_script.widget_states.widgets.add(
            id=f"$$STREAMLIT_INTERNAL_KEY_{self._component}__events",
            json_trigger_value=json.dumps([{"event": "outbox", "value": outbox}]),
        )
        await self._run(message, lambda: self.data["channel"]["applied"] == self._sent)
        if (notice := self.data["channel"]["notice"]) and notice["is_error"]:
            self.errors += notice["lines"]
        return self.data["scene"]

    @property
    def working(self) -> bool:
        """Whether a job is waiting for the browser to ask for its next slice."""
        job = self.data["channel"]["job"]
        return bool(job) and job["state"] == "running"

    async def close(self) -> None:
        await self._socket.close()

    async def _run(self, message: BackMsg, answered: Callable[[], bool]) -> None:
        await self._socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await self._socket.recv(decode=False))
            element = reply.delta.new_element
            if reply.HasField("navigation"):
                self._script = reply.navigation.page_script_hash
            elif element.HasField("exception"):
                raise RuntimeError(f"The page shows an error: {element.exception.message}")
            elif element.bidi_component.id.endswith("-canvas"):
                self._component, self._fragment = element.bidi_component.id, reply.delta.fragment_id
                self.data = json.loads(element.bidi_component.json)
                payloads = (*self.data["channel"].values(), *(self.data["scene"] or {}).values())
                self._holds |= {
                    p["name"]: p["revision"]
                    for p in payloads
                    if isinstance(p, dict) and "revision" in p
                }
            elif (
                reply.HasField("script_finished")
                and answered()
                and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return
