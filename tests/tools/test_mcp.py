"""`Toolbox.from_mcp`, with the real client and servers of the `mcp` package, in one process."""

import asyncio
import base64
import json

import pytest

pytest.importorskip("mcp.server.mcpserver", reason="these tests need mcp 2")
from mcp import Client, types
from mcp.server import MCPServer, Server
from mcp.server.mcpserver import Image
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel
from wire import FORMATS

import streamparse as sp

PNG = base64.b64encode(b"\x89PNG").decode()
ANY = {"type": "object"}


def native(box, *pairs):
    calls = [
        {"id": f"c{i}", "function": {"name": name, "arguments": json.dumps(sent)}}
        for i, (name, sent) in enumerate(pairs)
    ]
    return sp.parse_calls({"choices": [{"message": {"tool_calls": calls}}]}, box)


def use(server, *pairs, mode="auto", is_session=True, **limits):
    async def main():
        async with Client(server, mode=mode) as client:
            box = await sp.Toolbox.from_mcp(client.session if is_session else client)
            return box, await box.arun_all(native(box, *pairs), **limits)

    return asyncio.run(main())


def serving(schemas, result=None, page_size=100):
    """A server of these tools, which answers with `result`, or else with what it was sent."""
    tools = [types.Tool(name=name, input_schema=schema) for name, schema in schemas.items()]

    async def list_tools(_, params):
        start = int(params.cursor) if params and params.cursor else 0
        end = start + page_size
        cursor = str(end) if end < len(tools) else None
        return types.ListToolsResult(tools=tools[start:end], next_cursor=cursor)

    async def call_tool(_, params):
        echo = {"content": [], "structuredContent": {params.name: params.arguments}}
        return types.CallToolResult.model_validate(result or echo)

    return Server("test", on_list_tools=list_tools, on_call_tool=call_tool)


class Tide(BaseModel):
    port: str
    metres: float


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_an_ordinary_server(mode):
    server = MCPServer("harbour")

    @server.tool()
    def tide(port: str, days: int = 1) -> Tide:
        """The next high tide."""
        if port == "Paris":
            raise ToolError("Paris has no tide")
        return Tide(port=port, metres=days)

    @server.tool()
    def ports() -> list[str]:
        return ["Brest", "Cork"]

    @server.tool()
    def chart():
        return ["The bay", Image(data=b"\x89PNG", format="png")]

    sent = [{"port": "Brest", "days": "2"}, {"port": "Paris"}, {"days": 1}]
    calls = [*(("tide", arguments) for arguments in sent), ("ports", {}), ("chart", {})]
    box, (good, failed, invalid, listed, drawn) = use(server, *calls, mode=mode)
    assert [tool.description for tool in box] == ["The next high tide.", "", ""]
    assert good.ok and good.data == json.loads(good.content) == {"port": "Brest", "metres": 2}
    assert isinstance(good.value, types.CallToolResult)
    assert not failed.ok and "Paris has no tide" in failed.content
    assert sp.tool_messages([failed], "anthropic")[0]["content"][0]["is_error"]
    assert (invalid.value, invalid.call.errors) == (None, ["Missing required field: port"])
    assert (listed.content, listed.data) == ("Brest\nCork", {"result": ["Brest", "Cork"]})
    assert (drawn.content, drawn.images) == ("The bay", (("image/png", PNG),))


def test_a_slow_server_times_out_and_the_session_goes_on():
    server = MCPServer("slow")

    @server.tool()
    async def wait(forever: bool) -> str:
        await asyncio.sleep(3600 if forever else 0)
        return "done"

    calls = [("wait", {"forever": True}), ("wait", {"forever": False})]
    _, (slow, quick) = use(server, *calls, timeout=1, max_concurrency=1)
    assert isinstance(slow.error, TimeoutError) and quick.content == "done"


@pytest.mark.parametrize("is_session", [True, False])
def test_every_page_is_read(is_session):
    server = serving(dict.fromkeys("abcde", ANY), page_size=2)
    sent = {"self": 1, "name": 2, "arguments": 3, "not a word": 4}
    box, [outcome] = use(server, ("e", sent), is_session=is_session)
    assert [tool.name for tool in box] == list("abcde")
    assert outcome.data == {"e": sent}


def test_a_list_without_end_is_an_error():
    async def main():
        async with Client(serving({"a": ANY}, page_size=0)) as client:
            with pytest.raises(RuntimeError, match="no end"):
                await sp.Toolbox.from_mcp(client)

    asyncio.run(main())


def test_what_is_no_session_is_named():
    with pytest.raises(TypeError, match="session, not str"):
        asyncio.run(sp.Toolbox.from_mcp("server.py"))


def text(words):
    return {"type": "text", "text": words}


def resource(**held):
    return {"type": "resource", "resource": {"uri": "notes://a", **held}}


@pytest.mark.parametrize(
    ("blocks", "structured", "content", "images"),
    [
        ([], None, "", 0),
        ([text("a"), text("b")], None, "a\nb", 0),
        ([], {"n": 1}, '{"n": 1}', 0),
        ([text('{"n":1}')], {"n": 1}, '{"n":1}', 0),
        ([text("7")], {"result": "7"}, "7", 0),
        ([text("Found one")], {"n": 1}, 'Found one\n{"n": 1}', 0),
        ([resource(text="Buy milk")], None, "Buy milk", 0),
        ([resource(blob=PNG, mimeType="image/png")], None, "", 1),
        (
            [{"type": "resource_link", "name": "a", "uri": "notes://a"}],
            None,
            "[a link: a, notes://a]",
            0,
        ),
        (
            [{"type": "audio", "data": PNG, "mimeType": "audio/wav"}],
            None,
            "[audio content (audio/wav) that cannot be shown here]",
            0,
        ),
        (
            [{"type": "image", "data": "?", "mimeType": "image/png"}],
            None,
            "[image content (image/png) that cannot be shown here]",
            0,
        ),
    ],
)
def test_what_the_model_is_shown(blocks, structured, content, images):
    server = serving({"f": ANY}, {"content": blocks, "structuredContent": structured})
    _, [outcome] = use(server, ("f", {}))
    assert (outcome.ok, outcome.content, len(outcome.images)) == (True, content, images)


def test_an_error_with_no_words_is_still_an_error():
    _, [outcome] = use(serving({"f": ANY}, {"content": [], "isError": True}), ("f", {}))
    assert (outcome.ok, outcome.content) == (False, "Error: the tool failed")


TEXT = {"type": "string"}
AWKWARD = {
    "files.read": {**ANY, "properties": {"path": TEXT}},
    "map": {**ANY, "properties": {"env": {**ANY, "additionalProperties": TEXT}}},
    "untyped": {**ANY, "properties": {"value": {}, "list": {"type": "array"}, "no": False}},
    "tree": {**ANY, "properties": {"children": {"type": "array", "items": {"$ref": "#"}}}},
    "either": {**ANY, "oneOf": [{"properties": {k: TEXT}, "required": [k]} for k in ("id", "url")]},
    "keys": {**ANY, "properties": {"$filter": TEXT, "max-results": {"type": "integer"}}},
    "bare": ANY,
}


@pytest.mark.parametrize("provider", [*FORMATS, "mcp"])
def test_awkward_tools_are_all_offered(provider):
    box, outcomes = use(serving(AWKWARD), ("files_read", {"path": "a"}), ("either", {"id": "7"}))
    offered = box.definitions(provider)
    assert len(offered[0].get("function_declarations", offered)) == len(AWKWARD)
    assert [o.data for o in outcomes] == [{"files.read": {"path": "a"}}, {"either": {"id": "7"}}]


def test_an_image_reaches_the_provider_as_an_image():
    image = {"type": "image", "data": PNG, "mimeType": "image/png"}
    _, outcomes = use(serving({"f": ANY}, {"content": [image]}), ("f", {}))
    [result] = sp.tool_messages(outcomes, "anthropic")[0]["content"]
    source = {"type": "base64", "media_type": "image/png", "data": PNG}
    assert result["content"] == [{"type": "image", "source": source}]


@pytest.mark.parametrize(
    "odd",
    [
        {"type": "any"},
        {"type": "string", "required": True},
        {"type": "string", "pattern": "("},
        {"$ref": "#/$defs/Missing"},
        {"$ref": "other.json"},
        {"$ref": "#/$defs/Broken"},
        {"anyOf": [{"type": "str"}]},
    ],
)
def test_a_fault_in_a_schema_costs_only_that_check(odd):
    definitions = {"Count": {"type": "integer"}, "Broken": {"minimum": "low"}}
    properties = {"odd": odd, "n": {"$ref": "#/$defs/Count"}}
    schema = {**ANY, "properties": properties, "required": ["n"], "$defs": definitions}
    sent = [{"odd": "x", "n": 1}, {"odd": "x", "n": "many"}, {"odd": "x"}]
    with pytest.warns(UserWarning, match="MCP tool 'f'") as caught:
        box, outcomes = use(serving({"f": schema, "g": ANY}), *(("f", each) for each in sent))
    assert caught[0].filename == __file__
    assert [tool.name for tool in box] == ["f", "g"]
    assert [outcome.ok for outcome in outcomes] == [True, False, False]
