#!/usr/bin/env python3
"""Times the language server after an edit, beside a cold `check --variants default` of the same shader.

Each round runs the check, then types a statement on LINE and waits for the diagnostics, then types the
start of a name there and waits for the completions. Figures are medians of wall time, and of CPU time.
Options that this tool does not know go to both commands.
"""
import argparse
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmark import ROOT, run
from lsp_client import Client, read_source

DIAGNOSTICS = "textDocument/publishDiagnostics"
CHECK = "cold check"


def measure(args: argparse.Namespace, options: list[str]) -> dict[str, list[tuple[float, float]]]:
    shader = args.shader.resolve()
    edited = (args.edit or shader).resolve()
    text = read_source(edited)
    start = {"line": args.line - 1, "character": 0}
    times = defaultdict[str, list[tuple[float, float]]](list)

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        cpu, wall = client.cpu_seconds(), time.perf_counter()
        yield
        times[name].append((time.perf_counter() - wall, client.cpu_seconds() - cpu))

    def after(typed: str) -> dict[str, int]:
        return {**start, "character": start["character"] + len(typed)}

    # A full check would compete with the cold one, so it is held to the default variant and waited for.
    with Client(args.program, [*options, "--variants", "default"], shader.parent) as client:
        client.open(shader, read_source(shader))
        if edited != shader:
            client.open(edited, text)
        client.wait_for(DIAGNOSTICS, edited)
        for turn in range(args.rounds):
            time.sleep(args.rest)
            usage = run([args.program, "check", shader, "--variants", "default", *options])
            if usage is None:
                sys.exit("the shader does not pass check")
            times[CHECK].append((usage.wall, usage.cpu))

            # Valid code goes all the way through the compiler, and an error proves that the edit is seen.
            typed = ""
            for name, statement in (("diagnostics, valid code", f"static float typed{turn} = {turn};"),
                                    ("diagnostics, an error", f"static float typed = lost{turn};")):
                with timed(name):
                    client.send(client.change(edited, start, after(typed), statement))
                    found = client.wait_for(DIAGNOSTICS, edited)["diagnostics"]
                typed = statement
                if any(f"'lost{turn}'" in each["message"] for each in found) != ("lost" in statement):
                    sys.exit(f"the line is not active code: {found}")
            with timed("completion"):
                params = {"textDocument": {"uri": edited.as_uri()}, "position": after("s")}
                change = client.change(edited, start, after(typed), "s")
                if not client.request("textDocument/completion", params, [change])["items"]:
                    sys.exit("there are no completions")
            client.send(client.change(edited, start, after("s"), ""))
            client.wait_for(DIAGNOSTICS, edited)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("shader", type=Path)
    parser.add_argument("--line", type=int, required=True, help="that of a statement in active code")
    parser.add_argument("--edit", type=Path, help="the included file that has it, if the shader does not")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--rest", type=float, default=1, help="seconds between rounds")
    parser.add_argument("--program", default=str(ROOT / "build/shaderlabc"))
    times = measure(*parser.parse_known_args())
    medians = {name: [statistics.median(column) for column in zip(*rows)] for name, rows in times.items()}
    print("| | Wall ms | Ratio | CPU ms | Ratio |\n|---|--:|--:|--:|--:|")
    for name, row in medians.items():
        cells = (f"{own * 1000:.1f} | {own / cold:.2f}" for own, cold in zip(row, medians[CHECK]))
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
