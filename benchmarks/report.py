"""Turns the results into the tables and the plot of docs/benchmarks.md."""

import platform
import re
import statistics
from importlib.metadata import version
from pathlib import Path

import matplotlib.pyplot as plt
from documents import SIZES

DOCS = Path(__file__).parents[1] / "docs"
PACKAGES = (
    "jiter jsonriver ijson repairjson fast-json-repair json-repair jsonschema-rs pydantic openai"
)
OUTCOMES = ["right", "needlessly refused", "silently wrong"]


def table(header, rows):
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])


def distinct(rows, field):
    return list(dict.fromkeys(row[field] for row in rows))


def ratio_text(ratio):
    return f"{ratio:.2f}" if ratio < 2 else f"{ratio:.1f}" if ratio < 100 else f"{ratio:,.0f}"


def cell(row):
    if row is None:
        return ""
    if row["tokens"]:
        ours = f"{row['ours'] / row['tokens'] * 1e9:,.0f} ns"
    else:
        ours = (
            f"{row['ours'] * 1e6:,.1f} µs" if row["ours"] < 1e-3 else f"{row['ours'] * 1e3:,.1f} ms"
        )
    if row["ratio"] is None:
        return f"no peer is right ({ours})"
    ratio = f"{ratio_text(row['ratio'])}x"
    return f"{ratio if row['ratio'] >= row['floor'] else f'**{ratio}**'} ({ours})"


def job_section(job, rows):
    sizes = distinct(rows, "size")
    found = {(row["shape"], row["size"]): row for row in rows}
    lines = [
        [shape, *[cell(found.get((shape, size))) for size in sizes]]
        for shape in distinct(rows, "shape")
    ]
    peers = ", ".join(dict.fromkeys(name for row in rows for name in row["peers"]))
    floors = ", ".join(f"{floor}x" for floor in sorted({row["floor"] for row in rows}))
    notes = f"Against: {peers}. Floor: {floors}."
    for label, field in ("Too slow to time", "too_slow"), ("Wrong on some", "wrong"):
        names = {name: row["size"] for row in rows for name in row[field]}
        listed = [
            f"{name} at {size}" if field == "too_slow" else name for name, size in names.items()
        ]
        notes += f" {label}: {', '.join(listed)}." if listed else ""
    return f"### {job}\n\n{notes}\n\n{table(['Shape', *sizes], lines)}"


def cells(rows):
    return "\n\n".join(
        job_section(job, [row for row in rows if row["job"] == job])
        for job in distinct(rows, "job")
    )


def summary(rows):
    """For each job, the median cell and the worst, so that no one shape lifts a figure."""
    lines = []
    for job in distinct(rows, "job"):
        own = [row for row in rows if row["job"] == job and row["ratio"]]
        worst = min(own, key=lambda row: row["ratio"])
        fastest = dict.fromkeys(min(row["peers"], key=row["peers"].get) for row in own)
        missed = sum(row["ratio"] < row["floor"] for row in own)
        lines.append(
            [
                job,
                "; ".join(fastest),
                f"{ratio_text(statistics.median(row['ratio'] for row in own))}x",
                f"{ratio_text(worst['ratio'])}x ({worst['shape']}; {worst['size']})",
                f"{missed} of {len(own)}",
            ]
        )
    return table(["Job", "Fastest peer", "Median", "Worst cell", "Below the floor"], lines)


def accuracy(scores):
    """A row for each set, with each library's counts of each outcome."""

    def counts(found):
        return " / ".join(f"{found[outcome]:,}" for outcome in OUTCOMES) if found else ""

    names = list(next(iter(scores.values())))
    lines = [
        [label.capitalize(), *[counts(libraries.get(name)) for name in names]]
        for label, libraries in scores.items()
    ]
    return table([" / ".join(OUTCOMES).capitalize(), *names], lines)


def machine():
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    versions = ", ".join(f"{name} {version(name)}" for name in PACKAGES.split())
    system = f"{model[1] if model else platform.processor()}, {platform.system()}"
    return f"Measured on {system}, with CPython {platform.python_version()}, {versions}."


def plot(rows, path):
    rows = [
        r
        for r in rows
        if r["job"] == "The partial value after each token" and r["shape"] == "records, indented"
    ]
    series = {"streamparse": [(row, row["ours"]) for row in rows]}
    for row in rows:
        for name, seconds in row["peers"].items():
            series.setdefault(name, []).append((row, seconds))
    figure, axes = plt.subplots(figsize=(7, 3.6), layout="constrained")
    for name, points in series.items():
        lengths = [SIZES[row["size"]] for row, _ in points]
        axes.loglog(lengths, [s / row["tokens"] * 1e9 for row, s in points], "o-", label=name)
    axes.set_xticks(list(SIZES.values()), list(SIZES))
    axes.set(xlabel="Length of the reply", ylabel="Nanoseconds per token")
    axes.set_title("Reading the partial value after every token")
    axes.legend()
    figure.savefig(path, dpi=110)


def write(rows, extras, scores):
    """Replace what stands between each pair of markers in the page."""
    page = DOCS / "benchmarks.md"
    text = page.read_text(encoding="utf-8")
    parts = {
        "machine": machine(),
        "speed": summary(rows),
        "extras": table(["What", "Cost"], extras.items()),
        "accuracy": accuracy(scores),
    }
    for name, part in parts.items():
        before, _, rest = text.partition(f"<!-- {name} -->")
        text = f"{before}<!-- {name} -->\n{part}\n<!-- end -->{rest.partition('<!-- end -->')[2]}"
    page.write_text(text, encoding="utf-8")
    plot(rows, DOCS / "cost-per-token.png")
