"""A server on 127.0.0.1 that plays scripted replies, and the real SDK clients pointed at it.

    with Loopback(Reply(calls=[Call("tide", {"port": "Brest"})]), Reply("{}")) as server:
        chunks = server.ask("anthropic")(messages, stream=True, tools=[...])
        server.requests[0]  # the JSON body that the client sent

`async with` and `server.aask` give the asynchronous clients.
"""

import json
import threading
from collections import deque
from contextlib import AsyncExitStack, ExitStack, closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import anthropic
import botocore.session
import ollama
import openai
from botocore.config import Config
from google import genai
from wire import FORMATS, MODEL, SIGNATURE, Call, Reply, Verbatim, aws_frame, frames

__all__ = [
    "ALL_PROVIDERS",
    "PATHS",
    "PROVIDERS",
    "SIGNATURE",
    "Call",
    "Loopback",
    "Reply",
    "user_message",
]

PROVIDERS = ["openai", "openai-responses", "anthropic", "gemini", "ollama"]
# With those for which there is only a synchronous client here.
ALL_PROVIDERS = [*PROVIDERS, "gemini-interactions", "bedrock"]
PATHS = {
    "openai": "/v1/chat/completions",
    "openai-responses": "/v1/responses",
    "anthropic": "/v1/messages",
    "gemini": f"/models/{MODEL}:",
    "ollama": "/api/chat",
    "gemini-interactions": "/interactions",
    "bedrock": f"/model/{MODEL}/",
    "cohere": "/v2/chat",
}
KEY = "not-a-key"
PATIENCE = 10  # Seconds after which a stalled connection is given up.
# No proxy from the environment, and no certificates to load for plain HTTP.
DIRECT = {"trust_env": False, "verify": False}
_AWS = botocore.session.Session()  # What boto3's clients come from.


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    timeout = PATIENCE
    disable_nagle_algorithm = True

    def do_POST(self):
        loopback = self.server.loopback
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        loopback.requests.append(request)
        provider = next(name for name, path in PATHS.items() if path in self.path)
        if not loopback.replies:
            self.send_error(400, "The script has no more replies")
            return
        reply = loopback.replies.popleft()
        is_verbatim = isinstance(reply, Verbatim)
        events, whole = (reply.events, reply.whole) if is_verbatim else FORMATS[provider](reply)
        if request.get("stream") or "stream" in self.path:
            kind = "application/x-ndjson" if provider == "ollama" else "text/event-stream"
            pieces = (
                [*map(aws_frame, events)] if provider == "bedrock" else frames(provider, events)
            )
        else:
            kind, pieces = "application/json", [json.dumps(whole).encode()]
        try:
            self.send_body(kind, pieces, reply.interrupt)
        except ConnectionError:
            loopback.hung_up.set()

    def send_body(self, kind, pieces, interrupt):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Transfer-Encoding", "chunked")
        self.send_header("Connection", "close")
        self.end_headers()
        for piece in pieces[: len(pieces) // 2] if interrupt else pieces:
            self.wfile.write(b"%x\r\n%b\r\n" % (len(piece), piece))
        if interrupt == "stall":
            with suppress(TimeoutError):
                self.connection.recv(1)
                self.server.loopback.hung_up.set()
        elif interrupt != "drop":
            self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *_):
        pass


class Loopback:
    """Answers each request with the next reply, in the format that the request's path implies."""

    def __init__(self, *replies):
        self.replies = deque(replies)
        self.requests = []
        self.hung_up = threading.Event()
        self._clients = ExitStack()
        self._async_clients = AsyncExitStack()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.loopback = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._clients.close()
        self._server.shutdown()
        self._server.server_close()

    async def __aenter__(self):
        return self.__enter__()

    async def __aexit__(self, *_):
        await self._async_clients.aclose()
        self.__exit__()

    def client(self, provider):
        """The provider's own synchronous client."""
        client = self._connect(provider, is_async=False)
        return self._clients.enter_context(closing(client) if provider == "bedrock" else client)

    def async_client(self, provider):
        """The provider's own asynchronous client."""
        client = self._connect(provider, is_async=True)
        if provider == "gemini":
            self._clients.enter_context(client)
            client = client.aio
        self._async_clients.push_async_exit(client)
        return client

    def ask(self, provider):
        """`ask(messages, stream=False, **options)`, which returns what the SDK returns."""
        return _asker(provider, self.client(provider))

    def aask(self, provider):
        """The same with an asynchronous client: what it returns is to be awaited."""
        return _asker(provider, self.async_client(provider))

    def _connect(self, provider, is_async):
        if provider == "ollama":
            return (ollama.AsyncClient if is_async else ollama.Client)(self.url, **DIRECT)
        if provider == "bedrock":
            config = Config(proxies={}, retries={"total_max_attempts": 1}, defaults_mode="legacy")
            keys = {"aws_access_key_id": KEY, "aws_secret_access_key": KEY}
            return _AWS.create_client(
                "bedrock-runtime", "us-east-1", endpoint_url=self.url, config=config, **keys
            )
        if provider.startswith("gemini"):
            options = {"base_url": self.url, "client_args": DIRECT, "async_client_args": DIRECT}
            return genai.Client(vertexai=False, api_key=KEY, http_options=options)
        if provider == "anthropic":
            sdk, url = anthropic, self.url
            connect = sdk.AsyncAnthropic if is_async else sdk.Anthropic
        else:
            sdk, url = openai, f"{self.url}/v1"
            connect = sdk.AsyncOpenAI if is_async else sdk.OpenAI
        http = (sdk.DefaultAsyncHttpxClient if is_async else sdk.DefaultHttpxClient)(**DIRECT)
        return connect(base_url=url, api_key=KEY, max_retries=0, http_client=http)


def user_message(provider, text):
    """A user's turn in the provider's shape."""
    if provider == "gemini":
        return {"role": "user", "parts": [{"text": text}]}
    if provider == "gemini-interactions":
        return {"type": "user_input", "content": [{"type": "text", "text": text}]}
    return {"role": "user", "content": [{"text": text}] if provider == "bedrock" else text}


def _asker(provider, client):
    def ask(messages, stream=False, **options):
        if provider == "gemini":
            models = client.models
            generate = models.generate_content_stream if stream else models.generate_content
            return generate(model=MODEL, contents=messages, **options)
        if provider == "bedrock":
            converse = client.converse_stream if stream else client.converse
            response = converse(modelId=MODEL, messages=messages, **options)
            return response["stream"] if stream else response
        options |= {"model": MODEL, "stream": stream}
        if provider == "gemini-interactions":
            return client.interactions.create(input=messages, **options)
        if provider == "openai":
            return client.chat.completions.create(messages=messages, **options)
        if provider == "openai-responses":
            return client.responses.create(input=messages, **options)
        if provider == "anthropic":
            return client.messages.create(messages=messages, max_tokens=1000, **options)
        return client.chat(messages=messages, **options)

    return ask
