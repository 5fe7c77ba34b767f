"""A FastAPI endpoint that relays one field of the reply as server-sent events.

Run this file to see one response, or serve it: `uvicorn examples.fastapi_relay:app`.
"""

import asyncio
import json

from fastapi import FastAPI
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

import streamparse as sp

app = FastAPI()


class Reply(BaseModel):
    answer: str
    confidence: float


async def model(question):
    """Any SDK's async stream can stand in for this."""
    for token in ['{"answer": "High ', "tide is\\nat ", 'noon.", "confi', 'dence": 0.9}']:
        await asyncio.sleep(0.01)
        yield token


def server_event(name, data):
    # As JSON, a line break in the model's text cannot start an event of its own.
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"


async def relay(question):
    # If the browser goes away, `async with` closes the model's stream.
    async with sp.astream(model(question), Reply, watch="answer") as events:
        async for event in events:
            match event:
                case sp.Delta(text=text):
                    yield server_event("delta", text)
                case sp.Restart():
                    yield server_event("clear", None)
        result = await events.result()
    yield server_event("done", result.to_dict())


@app.get("/ask")
async def ask(question: str):
    return StreamingResponse(relay(question), media_type="text/event-stream")


if __name__ == "__main__":
    from fastapi.testclient import TestClient

    print(TestClient(app).get("/ask", params={"question": "When is high tide?"}).text)
