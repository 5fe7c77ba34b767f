"""A scripted reply, written out as each provider's server would send it.

Each format is a function of a `Reply` that returns the events of a stream and the whole response.
"""

import json
import struct
import zlib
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
    usage: tuple | None = None  # The input tokens and the output tokens.

    def counts(self, *names):
        return dict(zip(names, self.usage, strict=True)) if self.usage else {}


@dataclass
class Verbatim:
    """The events of a stream, or the whole response, that a `Reply` cannot say."""

    events: tuple | list = ()
    whole: dict | None = None
    interrupt = None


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
    usage = {"usage": reply.counts("prompt_tokens", "completion_tokens")} if reply.usage else {}
    events[-1] |= usage
    return events, {**head, "object": "chat.completion", "choices": [choice], **usage}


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
    whole["usage"] = reply.counts("input_tokens", "output_tokens") or None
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
    usage = reply.counts("input_tokens", "output_tokens") or {"input_tokens": 1, "output_tokens": 1}
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": MODEL, "usage": usage}
    events = [{"type": "message_start", "message": {**head, "content": [], "stop_reason": None}}]
    events[0]["message"]["usage"] = {**usage, "output_tokens": 1}
    content = []
    for index, (block, empty, deltas) in enumerate(_anthropic_blocks(reply)):
        opening = {**block, **empty}
        events.append({"type": "content_block_start", "index": index, "content_block": opening})
        events += [{"type": "content_block_delta", "index": index, "delta": d} for d in deltas]
        events.append({"type": "content_block_stop", "index": index})
        content.append(block)
    if reply.calls and reply.finish != "stop":
        events.pop()
    last = {"output_tokens": usage["output_tokens"]}
    events += [{"type": "message_delta", "delta": stop, "usage": last}, {"type": "message_stop"}]
    return events, {**head, "content": content, **stop}


def gemini(reply):
    def response(parts, **more):
        candidate = {"content": {"role": "model", "parts": parts}, **more}
        usage = reply.counts("promptTokenCount", "candidatesTokenCount")
        return {"candidates": [candidate], "modelVersion": MODEL, "usageMetadata": usage}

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
        ending = (
            {"done_reason": reply.finish, **reply.counts("prompt_eval_count", "eval_count")}
            if done
            else {}
        )
        message = {"role": "assistant", "content": "", **message}
        return {"model": MODEL, "message": message, "done": done, **ending}

    calls = [{"function": {"name": c.name, "arguments": c.value}} for c in reply.calls]
    events = [response(thinking=token) for token in tokens(reply.reasoning)]
    events += [response(content=token) for token in tokens(reply.text)]
    events += [response(tool_calls=[call]) for call in calls]
    whole = response(True, content=reply.text, thinking=reply.reasoning, tool_calls=calls)
    return [*events, response(True)], whole


def _interaction_steps(reply):
    """For each step: the whole of it, how it opens, and its deltas."""
    if reply.reasoning:
        parts = [{"type": "text", "text": token} for token in tokens(reply.reasoning)]
        deltas = [{"type": "thought_summary", "content": part} for part in parts]
        deltas.append({"type": "thought_signature", "signature": SIGNATURE})
        summary = [{"type": "text", "text": reply.reasoning}]
        yield {"summary": summary, "signature": SIGNATURE}, {"type": "thought"}, deltas
    if reply.text:
        deltas = [{"type": "text", "text": token} for token in tokens(reply.text)]
        yield {"content": [{"type": "text", "text": reply.text}]}, {"type": "model_output"}, deltas
    for n, call in enumerate(reply.calls):
        opening = {"type": "function_call", "id": f"call_{n}", "name": call.name, "arguments": {}}
        deltas = [{"type": "arguments_delta", "arguments": token} for token in tokens(call.text)]
        yield {"arguments": call.value}, opening, deltas


def gemini_interactions(reply):
    normal = "requires_action" if reply.calls else "completed"
    head = {"id": "v1_1", "object": "interaction", "model": MODEL}
    events = [("interaction.created", {"interaction": {**head, "status": "in_progress"}})]
    steps = []
    for index, (step, opening, deltas) in enumerate(_interaction_steps(reply)):
        events.append(("step.start", {"index": index, "step": opening}))
        events += [("step.delta", {"index": index, "delta": delta}) for delta in deltas]
        events.append(("step.stop", {"index": index}))
        steps.append(opening | step)
    head["status"] = {"stop": normal, "length": "incomplete", "filtered": "failed"}[reply.finish]
    head["usage"] = reply.counts("total_input_tokens", "total_output_tokens")
    events.append(("interaction.completed", {"interaction": head}))
    return [{"event_type": kind, **body} for kind, body in events], {**head, "steps": steps}


def _converse_blocks(reply):
    """For each content block: the whole of it, its start if it has one, and its deltas."""
    if reply.reasoning:
        pieces = [*({"text": t} for t in tokens(reply.reasoning)), {"signature": SIGNATURE}]
        thought = {"reasoningText": {"text": reply.reasoning, "signature": SIGNATURE}}
        yield {"reasoningContent": thought}, None, [{"reasoningContent": p} for p in pieces]
    if reply.text:
        yield {"text": reply.text}, None, [{"text": token} for token in tokens(reply.text)]
    for n, call in enumerate(reply.calls):
        use = {"toolUseId": f"call_{n}", "name": call.name}
        deltas = [{"toolUse": {"input": token}} for token in tokens(call.text)]
        yield {"toolUse": {**use, "input": call.value}}, {"toolUse": use}, deltas


def bedrock(reply):
    normal = "tool_use" if reply.calls else "end_turn"
    reason = {"stop": normal, "length": "max_tokens", "filtered": "content_filtered"}[reply.finish]
    events, content = [{"messageStart": {"role": "assistant"}}], []
    for index, (block, start, deltas) in enumerate(_converse_blocks(reply)):
        place = {"contentBlockIndex": index}
        events += [{"contentBlockStart": {**place, "start": start}}] if start else []
        events += [{"contentBlockDelta": {**place, "delta": delta}} for delta in deltas]
        events.append({"contentBlockStop": place})
        content.append(block)
    usage = {"usage": reply.counts("inputTokens", "outputTokens")}
    events += [{"messageStop": {"stopReason": reason}}, {"metadata": usage}]
    output = {"message": {"role": "assistant", "content": content}}
    return events, {"output": output, "stopReason": reason, **usage}


def cohere(reply):
    def event(kind, index, **message):
        return {
            "type": kind,
            "index": index,
            **({"delta": {"message": message}} if message else {}),
        }

    empty = {"role": "assistant", "content": [], "tool_plan": "", "tool_calls": []}
    events = [{"type": "message-start", "id": "1", "delta": {"message": empty}}]
    parts = {"thinking": reply.reasoning, "text": reply.text}
    content = [{"type": kind, kind: text} for kind, text in parts.items() if text]
    for index, kind in enumerate(part["type"] for part in content):
        events.append(event("content-start", index, content={"type": kind, kind: ""}))
        events += [event("content-delta", index, content={kind: t}) for t in tokens(parts[kind])]
        events.append(event("content-end", index))
    calls = openai_chat(reply)[1]["choices"][0]["message"]["tool_calls"]
    for index, call in enumerate(reply.calls):
        opening = {**calls[index], "function": {"name": call.name, "arguments": ""}}
        events.append(event("tool-call-start", index, tool_calls=opening))
        pieces = [{"function": {"arguments": token}} for token in tokens(call.text)]
        events += [event("tool-call-delta", index, tool_calls=piece) for piece in pieces]
        events.append(event("tool-call-end", index))
    reason = {"stop": "TOOL_CALL" if calls else "COMPLETE", "length": "MAX_TOKENS"}.get(
        reply.finish, "ERROR"
    )
    end = {
        "finish_reason": reason,
        "usage": {"tokens": reply.counts("input_tokens", "output_tokens")},
    }
    events.append({"type": "message-end", "delta": end})
    message = {"role": "assistant", "content": content, "tool_calls": calls}
    return events, {"id": "1", "message": message, **end}


FORMATS = {
    "openai": openai_chat,
    "openai-responses": openai_responses,
    "anthropic": anthropic,
    "gemini": gemini,
    "ollama": ollama,
    "gemini-interactions": gemini_interactions,
    "bedrock": bedrock,
    "cohere": cohere,
}


def invoked(events):
    """A model's own events, as Bedrock's `invoke_model_with_response_stream` sends them."""
    return [{"chunk": {"bytes": b64encode(json.dumps(e).encode()).decode()}} for e in events]


def aws_frame(event):
    [(name, body)] = event.items()
    headers = b"".join(
        struct.pack(f">B{len(key)}sBH", len(key), key, 7, len(value)) + value
        for key, value in [(b":message-type", b"event"), (b":event-type", name.encode())]
    )
    payload = json.dumps(body).encode()
    frame = struct.pack(">II", 16 + len(headers) + len(payload), len(headers))
    frame += struct.pack(">I", zlib.crc32(frame)) + headers + payload
    return frame + struct.pack(">I", zlib.crc32(frame))


def frames(provider, events):
    """The pieces of the HTTP body that carries these events."""
    template = {
        "openai": "data: {data}\n\n",
        "gemini": "data: {data}\r\n\r\n",
        "ollama": "{data}\n",
        "bedrock": "{data}\n",  # as logged; on the wire, see `aws_frame`
    }.get(provider, "event: {kind}\ndata: {data}\n\n")
    texts = [
        template.format(
            kind=event.get("type") or event.get("event_type"),
            data=json.dumps(event, ensure_ascii=False),
        )
        for event in events
    ]
    if provider == "openai":
        texts.append("data: [DONE]\n\n")
    return [text.encode() for text in texts]
