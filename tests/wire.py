"""A scripted reply, written out as each provider's server would send it.

Each format is a function of a `Reply` that returns the events of a stream and the whole response.
"""

import json
from base64 import b64encode
from dataclasses import dataclass

SIGNATURE = b64encode(b"signed reasoning").decode()
MODEL = "scripted"


@dataclass
class Call:
    name: str
    arguments: dict | str  # Text may be broken, in the formats that send arguments as text.

    @property
    def text(self):
        return self.arguments if isinstance(self.arguments, str) else json.dumps(self.arguments)

    @property
    def value(self):
        try:
            return json.loads(self.text)
        except ValueError:
            return {}


@dataclass
class Reply:
    text: str = ""
    reasoning: str = ""  # Comes with SIGNATURE, in the formats that sign it.
    calls: tuple | list = ()  # Their ids are call_0, call_1, ..., in the formats that have ids.
    finish: str = "stop"  # Or "length"; or "filtered", which for Anthropic is a refusal.
    # Half-way through the events: "drop" the connection, "end" the body as if all were well,
    # or "stall" until the client hangs up.
    interrupt: str | None = None


def tokens(text):
    return [text[start : start + 4] for start in range(0, len(text), 4)]


def openai_chat(reply):
    normal = "tool_calls" if reply.calls else "stop"
    finish = {"stop": normal, "length": "length", "filtered": "content_filter"}[reply.finish]
    head = {"id": "chatcmpl-1", "created": 1, "model": MODEL}
    calls = [
        {"id": f"call_{n}", "type": "function", "function": {"name": c.name, "arguments": c.text}}
        for n, c in enumerate(reply.calls)
    ]
    deltas = [{"role": "assistant", "content": ""}]
    deltas += [{"reasoning_content": token} for token in tokens(reply.reasoning)]
    deltas += [{"content": token} for token in tokens(reply.text)]
    for n, call in enumerate(reply.calls):
        pieces = [{**calls[n], "function": {"name": call.name, "arguments": ""}}]
        pieces += [{"function": {"arguments": token}} for token in tokens(call.text)]
        deltas += [{"tool_calls": [{"index": n, **piece}]} for piece in pieces]
    choices = [[{"index": 0, "delta": delta, "finish_reason": None}] for delta in deltas]
    choices += [[{"index": 0, "delta": {}, "finish_reason": finish}], []]
    events = [{**head, "object": "chat.completion.chunk", "choices": each} for each in choices]
    message = {"role": "assistant", "content": reply.text or None, "tool_calls": calls or None}
    if reply.reasoning:
        message["reasoning_content"] = reply.reasoning
    choice = {"index": 0, "message": message, "finish_reason": finish}
    return events, {**head, "object": "chat.completion", "choices": [choice]}


def _response_items(reply):
    """For each output item: the whole of it, what is still empty as it opens, and its events."""
    if reply.reasoning:
        part = {"type": "summary_text", "text": reply.reasoning}
        item = {"type": "reasoning", "summary": [part], "encrypted_content": SIGNATURE}
        steps = [("reasoning_summary_part.added", {"part": {**part, "text": ""}})]
        steps += [("reasoning_summary_text.delta", {"delta": t}) for t in tokens(reply.reasoning)]
        steps += [("reasoning_summary_text.done", {"text": reply.reasoning})]
        yield item, {"summary": []}, [(k, {**v, "summary_index": 0}) for k, v in steps]
    if reply.text:
        part = {"type": "output_text", "text": reply.text, "annotations": []}
        item = {"type": "message", "role": "assistant", "status": "completed", "content": [part]}
        steps = [("content_part.added", {"part": {**part, "text": ""}})]
        steps += [("output_text.delta", {"delta": t, "logprobs": []}) for t in tokens(reply.text)]
        steps += [("output_text.done", {"text": reply.text, "logprobs": []})]
        yield item, {"content": []}, [(k, {**v, "content_index": 0}) for k, v in steps]
    for n, call in enumerate(reply.calls):
        is_cut = reply.finish != "stop" and n == len(reply.calls) - 1
        item = {"type": "function_call", "call_id": f"call_{n}", "name": call.name}
        item |= {"arguments": call.text, "status": "incomplete" if is_cut else "completed"}
        steps = [("function_call_arguments.delta", {"delta": t}) for t in tokens(call.text)]
        steps += [("function_call_arguments.done", {"arguments": call.text})]
        yield item, {"arguments": "", "status": "in_progress"}, steps


def openai_responses(reply):
    head = {"id": "resp_1", "object": "response", "created_at": 1, "model": MODEL, "error": None}
    steps = [("created", {"response": {**head, "status": "in_progress", "output": []}})]
    output = []
    for index, (item, empty, inner) in enumerate(_response_items(reply)):
        item["id"] = f"item_{index}"
        place = {"output_index": index}
        steps.append(("output_item.added", {**place, "item": {**item, **empty}}))
        steps += [(kind, {**place, "item_id": item["id"], **body}) for kind, body in inner]
        steps.append(("output_item.done", {**place, "item": item}))
        output.append(item)
    whole = {**head, "status": "completed", "output": output}
    if reply.finish != "stop":
        reason = {"length": "max_output_tokens", "filtered": "content_filter"}[reply.finish]
        whole |= {"status": "incomplete", "incomplete_details": {"reason": reason}}
    steps.append((whole["status"], {"response": whole}))
    events = [
        {"type": f"response.{kind}", "sequence_number": n, **body}
        for n, (kind, body) in enumerate(steps)
    ]
    return events, whole


def _anthropic_blocks(reply):
    """For each content block: the whole of it, what is still empty as it opens, and its deltas."""
    if reply.reasoning:
        deltas = [{"type": "thinking_delta", "thinking": t} for t in tokens(reply.reasoning)]
        deltas.append({"type": "signature_delta", "signature": SIGNATURE})
        block = {"type": "thinking", "thinking": reply.reasoning, "signature": SIGNATURE}
        yield block, {"thinking": "", "signature": ""}, deltas
    if reply.text:
        deltas = [{"type": "text_delta", "text": t} for t in tokens(reply.text)]
        yield {"type": "text", "text": reply.text}, {"text": ""}, deltas
    for n, call in enumerate(reply.calls):
        deltas = [{"type": "input_json_delta", "partial_json": t} for t in ["", *tokens(call.text)]]
        block = {"type": "tool_use", "id": f"call_{n}", "name": call.name, "input": call.value}
        yield block, {"input": {}}, deltas


def anthropic(reply):
    normal = "tool_use" if reply.calls else "end_turn"
    reason = {"stop": normal, "length": "max_tokens", "filtered": "refusal"}[reply.finish]
    stop = {"stop_reason": reason, "stop_sequence": None}
    usage = {"input_tokens": 1, "output_tokens": 1}
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": MODEL, "usage": usage}
    events = [{"type": "message_start", "message": {**head, "content": [], "stop_reason": None}}]
    content = []
    for index, (block, empty, deltas) in enumerate(_anthropic_blocks(reply)):
        opening = {**block, **empty}
        events.append({"type": "content_block_start", "index": index, "content_block": opening})
        events += [{"type": "content_block_delta", "index": index, "delta": d} for d in deltas]
        events.append({"type": "content_block_stop", "index": index})
        content.append(block)
    if reply.calls and reply.finish != "stop":
        events.pop()
    events += [{"type": "message_delta", "delta": stop, "usage": usage}, {"type": "message_stop"}]
    return events, {**head, "content": content, **stop}


def gemini(reply):
    def response(parts, **more):
        candidate = {"content": {"role": "model", "parts": parts}, **more}
        return {"candidates": [candidate], "modelVersion": MODEL}

    def parts(cut):
        thoughts = [{"text": piece, "thought": True} for piece in cut(reply.reasoning)]
        calls = [{"functionCall": {"name": c.name, "args": c.value}} for c in reply.calls]
        if reply.reasoning:
            calls = calls or [{"text": ""}]
            calls[0]["thoughtSignature"] = SIGNATURE
        return thoughts + [{"text": piece} for piece in cut(reply.text)] + calls

    reason = {"stop": "STOP", "length": "MAX_TOKENS", "filtered": "SAFETY"}[reply.finish]
    events = [response([part]) for part in parts(tokens)]
    events.append(response([{"text": ""}], finishReason=reason))
    return events, response(parts(lambda text: [text] if text else []), finishReason=reason)


def ollama(reply):
    def response(done=False, **message):
        ending = {"done_reason": reply.finish} if done else {}
        message = {"role": "assistant", "content": "", **message}
        return {"model": MODEL, "message": message, "done": done, **ending}

    calls = [{"function": {"name": c.name, "arguments": c.value}} for c in reply.calls]
    events = [response(thinking=token) for token in tokens(reply.reasoning)]
    events += [response(content=token) for token in tokens(reply.text)]
    events += [response(tool_calls=[call]) for call in calls]
    whole = response(True, content=reply.text, thinking=reply.reasoning, tool_calls=calls)
    return [*events, response(True)], whole


FORMATS = {
    "openai": openai_chat,
    "openai-responses": openai_responses,
    "anthropic": anthropic,
    "gemini": gemini,
    "ollama": ollama,
}


def frames(provider, events):
    """The pieces of the HTTP body that carries these events."""
    template = {
        "openai": "data: {data}\n\n",
        "gemini": "data: {data}\r\n\r\n",
        "ollama": "{data}\n",
    }.get(provider, "event: {kind}\ndata: {data}\n\n")
    texts = [
        template.format(kind=event.get("type"), data=json.dumps(event, ensure_ascii=False))
        for event in events
    ]
    if provider == "openai":
        texts.append("data: [DONE]\n\n")
    return [text.encode() for text in texts]
