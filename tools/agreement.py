#!/usr/bin/env python3
"""Run `shaderlabc verify` over a corpus, and report how many shaders the back ends agree on.

LIST and ROOT are as for corpus.py. Options that are not listed here go to `verify`. A shader that hangs or
crashes a driver is reported, and the run goes on.

With --generated, LIST has the columns repo, graph and generation, and each graph is held to the shader that
Unity made of it, FOLDER/OWNER+NAME/GRAPH.shader. --alter first changes a constant, so each should differ.
"""
import argparse
import csv
import itertools
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from alter_graph import alter_a_constant
from corpus import Shader, read_list

VERDICTS = ("agree", "differ", "inconclusive", "error", "fault")
BATCH_SIZE = 50
# llvmpipe otherwise spends most of the run optimising programs that draw a few thousand pixels.
ENVIRONMENT = {"GALLIVM_PERF": "nopt", "LP_NUM_THREADS": "0", **os.environ}
# What is lost when a shader is rebuilt from Unity's parsed form, and a tag that its parser adds.
NOT_IN_GENERATED = "fallback,lod,state.*Operation,state.offset*,tag.SHADOWSUPPORT"


def verify(command: list[str], shaders: list[Shader], timeout: float) -> Iterator[str]:
    """A line for each shader, which starts with its verdict. They share a project."""
    while shaders:
        batch = shaders[:BATCH_SIZE]
        words = [*command, "--project", str(batch[0].project), *(str(shader.path) for shader in batch)]
        try:
            done = subprocess.run(words, capture_output=True, timeout=timeout, env=ENVIRONMENT, check=False)
            output, ending = done.stdout, f"exit status {done.returncode}"
        except subprocess.TimeoutExpired as expired:
            output, ending = expired.stdout or b"", "timeout"
        lines = [line for line in output.decode(errors="replace").splitlines() if line.startswith(VERDICTS)]
        # A batch may run out of time through no fault of its last shader, which then starts the next.
        if len(lines) < len(batch) and (not lines or ending != "timeout"):
            lines.append(f"{'fault':12} {batch[len(lines)].path}: {ending}")
        yield from lines
        shaders = shaders[len(lines):]


def verify_pair(command: list[str], row: dict[str, str], options: argparse.Namespace) -> str:
    repository = row["repo"].replace("/", "+")
    graph = options.root / repository / row["graph"]
    reference = options.generated / repository / f"{row['graph']}.shader"
    words = [*command, "--against", str(reference), "--ignore", NOT_IN_GENERATED,
             f"@{options.packages / row['generation']}.rsp"]
    with tempfile.TemporaryDirectory() as scratch:
        subject, change = graph, ""
        if options.alter:
            altered = alter_a_constant(graph.read_text(encoding="utf-8-sig"))
            if altered is None:
                return f"{'inconclusive':12} {graph}: no node has a constant"
            subject, change = Path(scratch, graph.name), f" ({altered[1]})"
            subject.write_text(altered[0], encoding="utf-8")
            project = next(folder for folder in graph.parents if (folder / "Assets").is_dir())
            words += ["--project", str(project)]
        try:
            done = subprocess.run([*words, str(subject)], capture_output=True, text=True, errors="replace",
                                  timeout=options.timeout, env=ENVIRONMENT, check=False)
        except subprocess.TimeoutExpired:
            return f"{'fault':12} {graph}: timeout"
    lines = done.stdout.splitlines()
    differences = [line.split(maxsplit=1)[1] for line in lines if line.startswith("differ")]
    errors = [line.split("error: ")[1] for line in done.stderr.splitlines() if "error: " in line]
    verdict = "agree" if done.returncode == 0 else "differ" if differences else "error"
    return f"{verdict:12} {graph}{change}: {(differences or errors or lines or [''])[-1]}"


def verify_all(command: list[str], options: argparse.Namespace) -> Iterator[str]:
    if options.generated:
        with options.list.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        yield from (verify_pair(command, row, options) for row in rows[::options.every])
        return
    shaders = read_list(options.list, options.root)[options.corpus_set][::options.every]
    for (_, generation), group in itertools.groupby(shaders, lambda each: (each.project, each.generation)):
        packages = [f"@{options.packages / generation}.rsp"] if generation else []
        yield from verify(command + packages, list(group), options.timeout)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("list", metavar="LIST", type=Path)
    parser.add_argument("root", metavar="ROOT", type=Path)
    parser.add_argument("--program", default=str(Path(__file__).parent.parent / "build" / "shaderlabc"))
    parser.add_argument("--corpus-set", default="community")
    parser.add_argument("--packages", metavar="PACKAGES", type=Path, default=Path("packages"))
    parser.add_argument("--generated", metavar="FOLDER", type=Path)
    parser.add_argument("--alter", action="store_true")
    parser.add_argument("--every", metavar="N", type=int, default=1, help="take every Nth shader")
    parser.add_argument("--timeout", metavar="SECONDS", type=float, default=300, help="for each process")
    options, flags = parser.parse_known_args()

    command = [options.program, "verify", "--jobs", "1", *flags]
    counts: Counter[str] = Counter()
    for line in verify_all(command, options):
        counts[line.split()[0]] += 1
        print(line, flush=True)
    drawn = counts["agree"] + counts["differ"] + counts["fault"]
    print("==", ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS))
    print(f"== {100 * counts['agree'] / max(drawn, 1):.1f}% of the {drawn} that draw something agree")
    return 0


if __name__ == "__main__":
    sys.exit(main())
