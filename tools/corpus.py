#!/usr/bin/env python3
"""Compile a corpus of real shaders, and report how many pass and why the others fail.

LIST is a tab-separated file with the columns set, repo and path. Each shader lies at ROOT/OWNER+NAME/path.
A column `generation` may name the packages that it needs: those that PACKAGES/GENERATION.rsp selects.
A run called GENERATION/PACKAGE takes the .shader files of that folder of PACKAGES, and one called
GENERATION/PACKAGE:compute its .compute files.
A shader passes when it gives programs for every target and the outside validators accept all of them.
--time-lowering instead times `expand` on each graph, against `check` of the shader that it prints.
"""
import argparse
import csv
import json
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dxc import Dxc

# Starting glslang costs more than most shaders do, so one process takes many.
BATCH_SIZE = 100


@dataclass(frozen=True)
class Run:
    name: str
    set: str
    unity_headers: bool = False
    packages: bool = False


RUNS = (
    Run("community", "community"),
    Run("community-unity-headers", "community", unity_headers=True),
    Run("unity", "unity", unity_headers=True),
    Run("urp", "urp", packages=True),
    Run("srp", "srp"),
    Run("compute", "compute"),
    Run("graph", "graph"),
)


@dataclass(frozen=True)
class Shader:
    project: Path
    path: Path
    generation: str = ""

    def output_folder(self) -> str:
        return self.path.stem if self.path.suffix.lower() == ".shader" else self.path.name


@dataclass(frozen=True)
class Failure:
    kind: str
    detail: str

    def is_the_authors_wish(self) -> bool:
        return "_renderers' rules out" in self.kind


def read_list(path: Path, root: Path) -> dict[str, list[Shader]]:
    sets = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            project = root / row["repo"].replace("/", "+")
            sets[row["set"]].append(Shader(project, project / row["path"], row.get("generation", "")))
    return sets


def package_shaders(packages: Path, run: str) -> list[Shader]:
    """Unity imports no folder whose name ends in a tilde."""
    folder, _, kind = run.partition(":")
    root = packages / folder
    return [Shader(root, path, folder.split("/")[0]) for path in sorted(root.rglob(f"*.{kind or 'shader'}"))
            if "~/" not in path.as_posix()]


def batches(shaders: list[Shader]) -> Iterator[list[Shader]]:
    """Groups that share a project and packages, and whose output folders differ."""
    groups: list[dict[str, Shader]] = []
    open_groups: dict[tuple[Path, str], list[dict[str, Shader]]] = defaultdict(list)
    for shader in shaders:
        name = shader.output_folder().lower()
        candidates = open_groups[shader.project, shader.generation]
        group = next((each for each in candidates if name not in each and len(each) < BATCH_SIZE), None)
        if group is None:
            group = {}
            candidates.append(group)
            groups.append(group)
        group[name] = shader
    return (list(group.values()) for group in groups)


def judge_manifest(manifest: dict[str, Any]) -> Failure | None:
    missing = set(manifest["targets"]) - {program["target"] for program in manifest["programs"]}
    if not missing:
        return None
    passes = [each for sub_shader in manifest["subShaders"] for each in sub_shader["passes"]]
    reasons = {pipeline.get("skipped", "") for each in passes + manifest.get("kernels", [])
               for variant in each["variants"]
               for target, pipeline in variant["targets"].items() if target in missing}
    # A pass for ray tracing is skipped on every target, so it is not why one of them has no programs.
    reasons = {reason for reason in reasons if "ray tracing" not in reason} or reasons
    failures = [Failure(f"no programs: {reason}", f"for {', '.join(sorted(missing))}")
                for reason in sorted(reasons) or ["it has no pass that draws"]]
    return min(failures, key=Failure.is_the_authors_wish)


def describe_error(error: dict[str, Any]) -> Failure:
    message = " ".join(error["message"].split())
    pattern = re.sub(r"\d+", "N", re.sub(r"'[^']*'", "_", message))
    position = error["position"]
    place = f"{Path(position.get('path', '')).name}:{position.get('line', 0)}"
    variant = " ".join([error.get("pass", ""), *error.get("keywords", []), *error.get("targets", [])]).strip()
    return Failure(f"[{error['name']}] {pattern[:120]}",
                   f"{place}: {message[:300]} ({variant}) | {position.get('lineText', '').strip()[:160]}")


class Compiler:
    def __init__(self, options: argparse.Namespace, run: Run) -> None:
        self.program: str = options.program
        self.timeout: float = options.timeout
        self.packages: Path = options.packages
        self.dxc = Dxc(options.dxc) if options.dxc else None
        self.flags = ["--quiet", "--no-warnings", "--variants", options.variants, "--target", options.target]
        if options.platform:
            self.flags += ["--platform", options.platform]
        if not options.no_validate:
            self.flags.append("--validate")
        if options.jobs:
            self.flags += ["--jobs", options.jobs]
        if run.unity_headers and options.unity_includes:
            self.flags += ["--unity-includes", options.unity_includes]
        if run.packages:
            self.flags += [f"--package={package}" for package in options.package]

    def invoke(self, command: list[str], shaders: list[Shader]) -> subprocess.CompletedProcess[bytes] | None:
        """None if it ran out of time."""
        words = [self.program, *command, *self.flags, "--project", str(shaders[0].project)]
        if shaders[0].generation:
            words.append(f"@{self.packages / shaders[0].generation}.rsp")
        try:
            return subprocess.run(words + [str(shader.path) for shader in shaders], capture_output=True,
                                  timeout=self.timeout, check=False)
        except subprocess.TimeoutExpired:
            return None

    def explain(self, shader: Shader) -> Failure:
        done = self.invoke(["check", "--format", "json"], [shader])
        if done is None:
            return Failure("timeout", f"after {self.timeout} s")
        if done.returncode < 0 or not done.stdout:
            last_words = done.stderr.decode(errors="replace")[-200:].strip()
            return Failure(f"exit status {done.returncode}", last_words)
        errors = json.loads(done.stdout)["diagnostics"]
        return describe_error(errors[0]) if errors else Failure("fails only in a batch", "")

    def judge_output(self, folder: Path) -> Failure | None:
        manifest = json.loads((folder / "manifest.json").read_bytes())
        refusal = self.dxc.first_refusal(folder, manifest) if self.dxc else None
        return Failure("DXC refuses it", refusal) if refusal else judge_manifest(manifest)

    def judge(self, shaders: list[Shader], output: Path) -> dict[Shader, Failure | None]:
        done = self.invoke(["compile", "--output", str(output)], shaders)
        results = {}
        for shader in shaders:
            folder = output / shader.output_folder()
            if (folder / "manifest.json").exists():
                results[shader] = self.judge_output(folder)
        shutil.rmtree(output, ignore_errors=True)
        rest = [shader for shader in shaders if shader not in results]
        if len(rest) > 1 and (done is None or done.returncode < 0):
            # The run was cut short, so most of these were never tried.
            for half in rest[:len(rest) // 2], rest[len(rest) // 2:]:
                results |= self.judge(half, output)
            return results
        return results | {shader: self.explain(shader) for shader in rest}

    def timed(self, words: list[str], shader: Shader) -> tuple[float, bytes]:
        """The CPU time of the quickest of two runs, and the output."""
        packages = f"@{self.packages / shader.generation}.rsp"
        times = []
        for _ in range(2):
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            done = subprocess.run([self.program, *words, "--project", str(shader.project), packages],
                                  capture_output=True, timeout=self.timeout, check=True)
            times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
        return min(times), done.stdout


def time_lowering(compiler: Compiler, graphs: list[Shader], scratch: Path) -> str:
    ratios = []
    for graph in graphs:
        lowering, text = compiler.timed(["expand", str(graph.path)], graph)
        (scratch / "plain.shader").write_bytes(text)
        words = ["check", str(scratch / "plain.shader"), "-I", str(graph.path.parent), *compiler.flags]
        words += [f"-I{folder}" for folder in graph.path.parents if (folder / "Assets").is_dir()]
        compiling, _ = compiler.timed(words, graph)
        ratios.append(lowering / compiling)
        print(f"{lowering * 1000:6.1f} ms to lower, {compiling * 1000:6.1f} ms to compile  {graph.path}")
    return f"lowering over compiling: median {statistics.median(ratios):.2f}, worst {max(ratios):.2f}"


def print_failures(failures: dict[Shader, Failure], examples: int) -> None:
    kinds = defaultdict(list)
    for shader, failure in failures.items():
        kinds[failure.kind].append(f"        {shader.path}\n            {failure.detail}")
    for kind, entries in sorted(kinds.items(), key=lambda item: (-len(item[1]), item[0])):
        print(f"{len(entries):6}  {kind}", *entries[:examples], sep="\n")


def is_vertex_fragment(shader: Shader) -> bool:
    text = shader.path.read_bytes()
    return bool(re.search(rb"#\s*pragma\s+vertex", text)) and not re.search(rb"#\s*pragma\s+surface", text)


def score(name: str, shaders: list[Shader], failures: dict[Shader, Failure]) -> str:
    passed = sum(shader not in failures for shader in shaders)
    narrowed = sum(shader in failures and failures[shader].is_the_authors_wish() for shader in shaders)
    total = max(len(shaders), 1)
    line = f"{name:60} {passed:5} of {len(shaders):5}  {100 * passed / total:5.1f}%"
    if narrowed:
        line += f"; {passed + narrowed} = {100 * (passed + narrowed) / total:.1f}% on the targets they allow"
    return line


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", metavar="LIST", type=Path)
    parser.add_argument("root", metavar="ROOT", type=Path)
    parser.add_argument("--program", default=str(Path(__file__).parent.parent / "build" / "shaderlabc"))
    parser.add_argument("--unity-includes", metavar="DIR", help="a Unity install's CGIncludes")
    parser.add_argument("--package", metavar="NAME=DIR", action="append", default=[], help="for the urp set")
    parser.add_argument("--packages", metavar="PACKAGES", type=Path, default=Path("packages"))
    parser.add_argument("--run", action="append", help=f"{', '.join(run.name for run in RUNS)} or a package; "
                        "default: those whose set is in LIST")
    parser.add_argument("--platform")
    parser.add_argument("--dxc", metavar="PROGRAM", help="have it compile every HLSL program too")
    parser.add_argument("--variants", default="default")
    parser.add_argument("--target", default="glsl,hlsl,spirv")
    parser.add_argument("--no-validate", action="store_true", help="skip the slow outside validators")
    parser.add_argument("--time-lowering", action="store_true", help="for the run graph")
    parser.add_argument("--every", metavar="N", type=int, default=1, help="take every Nth shader")
    parser.add_argument("--named-in", metavar="FILE", type=Path, help="take the shaders in an earlier report")
    parser.add_argument("--examples", metavar="N", type=int, default=sys.maxsize, help="of each failure")
    parser.add_argument("--timeout", metavar="SECONDS", type=float, default=1800, help="for each process")
    parser.add_argument("-j", "--jobs", metavar="N")
    return parser.parse_args()


def choose_runs(options: argparse.Namespace, sets: dict[str, list[Shader]]) -> list[Run]:
    """Adds the sets of packages."""
    known = {run.name: run for run in RUNS}
    runs = [known.get(name, Run(name, name)) for name in options.run or ()]
    runs = runs or [run for run in RUNS if run.set in sets]
    for run in runs:
        if run.name not in known:
            sets[run.set] = package_shaders(options.packages, run.name)
        if not sets[run.set]:
            sys.exit(f"the run '{run.name}' has no shaders")
        if run.unity_headers and not options.unity_includes:
            sys.exit(f"the run '{run.name}' needs --unity-includes")
    return runs


def main() -> int:
    options = parse_options()
    sets = read_list(options.list, options.root)
    named = set(map(str.strip, options.named_in.read_text().splitlines())) if options.named_in else None
    scores = []
    for run in choose_runs(options, sets):
        shaders = sets[run.set][::options.every]
        if named is not None:
            shaders = [shader for shader in shaders if str(shader.path) in named]
        compiler = Compiler(options, run)
        failures: dict[Shader, Failure] = {}
        with tempfile.TemporaryDirectory() as scratch:
            if options.time_lowering:
                scores.append(time_lowering(compiler, shaders, Path(scratch)))
                continue
            for batch in batches(shaders):
                results = compiler.judge(batch, Path(scratch) / "out")
                failures |= {shader: failure for shader, failure in results.items() if failure}
        scores.append(score(run.name, shaders, failures))
        print(f"== {scores[-1]}")
        print_failures(failures, options.examples)
        if compiler.dxc:
            scores.append(f"    DXC takes {compiler.dxc.taken} of {compiler.dxc.tried} programs")
        sys.stdout.flush()
        if run.set == "unity":
            plain = list(filter(is_vertex_fragment, shaders))
            scores.append(score("unity, vertex and fragment", plain, failures))
    print(f"== Summary: --variants {options.variants} --target {options.target}", *scores, sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
