"""Calls written as text, beside vLLM's parsers: the cost of streaming a file, and who is right.

    pip install openai regex partial-json-parser msgspec jsonschema numpy
    pip download --no-deps vllm==0.36.0
    python benchmarks/calls.py vllm-0.36.0-*.whl

vLLM is told each model's family, and streamparse is not. Both get the same chunks.
"""

import argparse
import json
import sys
from functools import partial
from pathlib import Path

import timing
import vllm_parsers

import streamparse as sp

TESTS = Path(__file__).parent.parent / "tests"
sys.path.append(str(TESTS / "support"))

import call_syntax  # noqa: E402

STRING = {"type": "string"}
PARAMETERS = {"type": "object", "properties": {"path": STRING, "content": STRING}}
TOOL = {"name": "write_file", "parameters": PARAMETERS | {"required": ["path", "content"]}}
SOURCE = '''def heavy_hives(hives, limit=40):
    """The hives that weigh more than the limit, heaviest first."""
    found = [hive for hive in hives if limit < hive["kilos"] and hive.is_active]
    for hive in found:
        log.info("%s weighs %.1f kg", hive.name, hive["kilos"])
    return sorted(found, key=lambda hive: hive["kilos"], reverse=True)

'''
# One family or more for each grammar, with vLLM's parser for it.
GRAMMARS = {
    "Tagged (Qwen3-Coder)": (call_syntax.qwen, "qwen3_coder"),
    "Tagged (DeepSeek V4)": (call_syntax.deepseek, "deepseek_v4"),
    "Tagged (GLM 4.7)": (call_syntax.glm, "glm47"),
    "Elements (MiniMax M3)": (call_syntax.minimax_m3, "minimax_m3"),
    "Gemma 4": (call_syntax.gemma, "gemma4"),
    "Python (Llama 4)": (call_syntax.pythonic, "llama4_pythonic"),
    "JSON (Hermes)": (call_syntax.hermes, "hermes"),
    "JSON (Llama 3)": (call_syntax.llama, "llama3_json"),
}
# For each format of the cases: vLLM's tool parser and, after a plus, its reasoning parser. Formats
# are left out if vLLM has no parser for them, or one that needs the model's own tokenizer.
PARSERS = """
qwen3-coder=qwen3_coder qwen3.5=qwen3_coder+qwen3 nemotron-3=qwen3_coder+nemotron_v3 qwen4=qwen4
step-3.5=step3p5+step3p5 seed-oss=seed_oss+seed_oss mimo=mimo zaya=zaya_xml step-3=step3 dots=dots
glm-4.6=glm45+glm45 glm-4.7=glm47+glm47 laguna=poolside_v1+poolside_v1 ling-3=ling3+ling3
k2-horizon=k2_horizon+k2_horizon deepseek-v3=deepseek_v3 deepseek-v3.1=deepseek_v31
deepseek-v3.2=deepseek_v32 deepseek-v4=deepseek_v4 deepseek-v4.1=deepseek_v41 minicpm5=minicpm5
minimax-m2=minimax_m2+minimax_m2 minimax-m3=minimax_m3+minimax_m3 muse=muse_glimmer+muse_glimmer
gemma-4=gemma4+gemma4 functiongemma=functiongemma lfm2=lfm2 llama-pythonic=llama4_pythonic
olmo-3=olmo3 hermes=hermes llama-json=llama3_json kimi-k2=kimi_k2 granite-3=granite
granite-4=granite4 apertus=apertus gigachat-3=gigachat3 phi-4-mini=phi4_mini_json plamo-3=plamo3
internlm=internlm hunyuan-a13b=hunyuan_a13b longcat=longcat
"""
SLOW_SECONDS = 2  # a run of vLLM that takes longer is not repeated, nor tried on a larger file


def toolbox(tools):
    return sp.Toolbox([sp.define_function(t["name"], "", t["parameters"]) for t in tools])


def watched_content(chunks, **arguments):
    events = sp.stream(chunks, watch="content", **arguments)
    return "".join([event.text for event in events if type(event) is sp.Delta])


def streaming_costs(sizes):
    print("| Grammar | KB | Ours, ns a chunk | Over plain JSON | vLLM, ns a chunk | Ratio |")
    print("|---|---|---|---|---|---|")
    box, schema = toolbox([TOOL]), sp.Schema(TOOL["parameters"])
    for grammar, (write, parser) in GRAMMARS.items():
        server = vllm_parsers.Server(parser, None, [TOOL])
        is_hopeless = False
        for size in sizes:
            content = (SOURCE * (size * 1000 // len(SOURCE) + 1))[: size * 1000].strip()
            arguments = {"path": "hives.py", "content": content}
            tokens = server.tokens(write(TOOL["name"], arguments))
            plain = server.tokenizer.split(json.dumps(arguments))
            ours = {
                "call": partial(watched_content, [text for text, _ in tokens], tools=box),
                "plain": partial(watched_content, plain, schema=schema),
            }
            if any(read() != content for read in ours.values()):
                raise AssertionError(f"streamparse is wrong on {grammar}")
            theirs = partial(server.streamed, tokens)
            once = None if is_hopeless else timing.first_run(theirs, [(TOOL["name"], arguments)])
            is_repeated = once is not None and once < SLOW_SECONDS
            times = timing.medians(ours | ({"vllm": theirs} if is_repeated else {}))
            if once is None:
                versus = "too slow to run |" if is_hopeless else "wrong value |"
            else:
                seconds = times.get("vllm", once)
                versus = f"{1e9 * seconds / len(tokens):,.0f} | {seconds / times['call']:,.0f}x"
                is_hopeless = not is_repeated
            cost = 1e9 * times["call"] / len(tokens)
            own = f"{cost:,.0f} | {times['call'] / times['plain']:.2f}x"
            print(f"| {grammar} | {size} | {own} | {versus} |", flush=True)


def verdict(row, valid_calls, invalid_count):
    expected = [(call["name"], call["arguments"]) for call in row["calls"]]
    if any(call not in expected for call in valid_calls):
        return "wrong"
    if valid_calls == expected:
        return "right" if invalid_count == 0 or row["invalid"] == "any" else "missed"
    return "right" if row.get("or_invalid") and invalid_count else "missed"


def our_verdict(row, box, chunks):
    calls = sp.stream(call_syntax.as_chunks(chunks, row.get("finish_reason")), tools=box).calls()
    valid = [(call.name, call.parsed) for call in calls if call.valid]
    return verdict(row, valid, len(calls) - len(valid))


def their_verdict(row, box, read):
    """vLLM does not validate, so a call that breaks its tool's schema counts as invalid."""
    try:
        calls = read()
    except Exception:
        return "missed"
    functions = {function.name: function for function in box}
    valid = [(n, value) for n, value in calls if n in functions and functions[n].validate(value)]
    return verdict(row, valid, len(calls) - len(valid))


def scores():
    parsers = dict(pair.split("=") for pair in PARSERS.split())
    lines = (TESTS / "data" / "calls.jsonl").read_text("utf-8").splitlines()
    rows = [row for row in map(json.loads, lines) if row["format"] in parsers]
    verdicts = {}
    for row in rows:
        tool_parser, _, reasoning_parser = parsers[row["format"]].partition("+")
        server = vllm_parsers.Server(tool_parser, reasoning_parser or None, row["tools"])
        box, text = toolbox(row["tools"]), row["text"]
        tokens = server.tokens(text)
        for name, outcome in {
            "streamparse, whole": our_verdict(row, box, [text]),
            "streamparse, streamed": our_verdict(row, box, [piece for piece, _ in tokens]),
            "vLLM, whole": their_verdict(row, box, partial(server.whole, text)),
            "vLLM, streamed": their_verdict(row, box, partial(server.streamed, tokens)),
        }.items():
            verdicts.setdefault(name, []).append(outcome)
    print(f"\n| {len(rows)} cases | Right | Missed | A wrong call |\n|---|---|---|---|")
    for name, outcomes in verdicts.items():
        counts = " | ".join(str(outcomes.count(kind)) for kind in ("right", "missed", "wrong"))
        print(f"| {name} | {counts} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("wheel", type=Path, help="vLLM's wheel, which need not be installed")
    parser.add_argument("--sizes", type=int, nargs="*", default=[1, 20, 200], metavar="KB")
    arguments = parser.parse_args()
    if not arguments.wheel.is_file():
        parser.error(f"{arguments.wheel} is not a file")
    vllm_parsers.load(arguments.wheel.resolve())
    print(f"streamparse is {'compiled' if sp.COMPILED else 'not compiled'}\n")
    streaming_costs(arguments.sizes)
    scores()


if __name__ == "__main__":
    main()
