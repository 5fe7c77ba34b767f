"""Fuzzes one target of `targets.py` with atheris (`pip install atheris`), or replays its corpus.

From the project's root, which must be uncompiled so that atheris sees the branches:

    export PYTHONPATH=.:tests/support
    python fuzz/run.py reply /tmp/corpus -max_total_time=600

Further arguments go to libFuzzer, which saves an input that fails as `crash-*`. To see that a
compiled copy behaves alike, replay the corpus through both; `diff` names each input that differs:

    diff <(python fuzz/run.py reply /tmp/corpus --replay) \\
         <(PYTHONPATH=/path/to/compiled:tests/support python fuzz/run.py reply /tmp/corpus --replay)
"""

import argparse
import importlib
import json
import pkgutil
import random
import sys
from pathlib import Path

CASES = Path(__file__).parent.parent / "tests" / "data"
BODIES = [
    b'\xef\xbb\xbf: hi\r\nevent: delta\r\nid: 1\r\ndata: {"a":\r\ndata: 1}\r\n\r\ndata: [DONE]\n\n',
    b'event: ping\ndata: 1\n\nevent: error\ndata: {"type": "error"}\n\nerror: busy\r\r',
    b'{"a": 1}\n{"a": "\xc3\xa9"}\n[{\n"a": 1},\n{}\n]\n',
]


def seeds(target):
    if target == "sse":
        return BODIES
    if target == "calls":
        from call_syntax import WRITERS
        from targets import SAMPLE

        return [write("save", SAMPLE).encode() for write in WRITERS * 4] + labelled("calls")
    if target == "reply":
        return labelled("cases") + labelled("replies")
    return [random.Random(-seed).randbytes(seed % 20) for seed in range(300)]


def labelled(name):
    lines = (CASES / f"{name}.jsonl").read_bytes().splitlines()
    return [json.loads(line).get("text", "").encode(errors="ignore") for line in lines]


def fuzz(target, corpus, flags):
    import atheris

    with atheris.instrument_imports(include=["streamparse"]):
        import streamparse

        # The library imports most of itself late, when atheris would no longer see it.
        for module in pkgutil.walk_packages(streamparse.__path__, "streamparse."):
            if module.name.split(".")[1] not in ("__main__", "batch", "cli", "integrations"):
                importlib.import_module(module.name)
    from targets import HEADER, TARGETS

    corpus.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(seeds(target)):
        (corpus / f"seed-{index}").write_bytes(random.Random(index).randbytes(HEADER) + seed)
    check = TARGETS[target]
    atheris.Setup([sys.argv[0], str(corpus), "-max_len=400", "-timeout=10", *flags], check)
    atheris.Fuzz()


def replay(target, corpus):
    from targets import TARGETS

    for path in sorted(corpus.iterdir()):
        print(path.name, ascii(TARGETS[target](path.read_bytes())))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("target", help="a name in targets.TARGETS")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--replay", action="store_true")
    arguments, flags = parser.parse_known_args()
    if arguments.replay:
        replay(arguments.target, arguments.corpus)
    else:
        fuzz(arguments.target, arguments.corpus, flags)


if __name__ == "__main__":
    main()
