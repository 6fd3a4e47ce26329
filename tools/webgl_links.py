#!/usr/bin/env python3
"""Compile shaders for WebGL 2, and link each pass's default variant in headless Chromium.

A shader either links, or the compiler says why it cannot. The exit status is 1 if the browser refuses a
program of which the compiler said nothing.
"""
import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from corpus import Failure, Shader, batches, describe_error, print_failures, read_list

Sources = tuple[str, str]

TSC = Path(__file__).resolve().parent.parent / "bindings/node_modules/.bin/tsc"
# The page is a local file, and no name resolves.
BROWSER_FLAGS = ["--headless", "--no-sandbox", "--user-data-dir=profile", "--allow-file-access-from-files",
                 "--disable-background-networking", "--disable-component-update",
                 "--host-resolver-rules=MAP * ~NOTFOUND", "--use-angle=swiftshader",
                 "--enable-unsafe-swiftshader", "--disable-gpu-watchdog", "--enable-logging=stderr"]

# A device's limits differ, so the compiler only warns above those that all have.
LIMIT_WARNINGS = {"large-buffer", "too-many-interpolators", "too-many-resources"}


def kind_of(message: str) -> str:
    return re.sub(r"\d+", "N", re.sub(r"'[^']*'", "_", message.strip().splitlines()[0]))[:140]


class Survey:
    """What the compiler makes of the shaders."""

    def __init__(self, program: str, flags: list[str]) -> None:
        self.program = program
        self.flags = ["--quiet", "--variants", "default", *flags]
        self.users: dict[Sources, list[Shader]] = defaultdict(list)
        self.errors: dict[Shader, Failure] = {}
        self.skips: dict[Shader, Failure] = {}

    def run(self, command: list[str], shaders: list[Shader]) -> bytes:
        words = [self.program, *command, *self.flags, "--project", str(shaders[0].project)]
        paths = [str(shader.path) for shader in shaders]
        return subprocess.run(words + paths, capture_output=True, check=False).stdout

    def add(self, shaders: list[Shader]) -> None:
        with tempfile.TemporaryDirectory() as output:
            self.run(["compile", "--output", output], shaders)
            for shader in shaders:
                folder = Path(output) / shader.path.stem
                if (folder / "manifest.json").exists():
                    self.read_output(shader, folder)
                else:
                    errors = (each for each in self.diagnostics(shader) if each["severity"] == "error")
                    self.errors[shader] = describe_error(next(errors))

    def diagnostics(self, shader: Shader) -> list[dict[str, Any]]:
        return list(json.loads(self.run(["check", "--format", "json"], [shader]))["diagnostics"])

    def warns_of_limit(self, shader: Shader) -> bool:
        return any(each["name"] in LIMIT_WARNINGS for each in self.diagnostics(shader))

    def read_output(self, shader: Shader, folder: Path) -> None:
        manifest = json.loads((folder / "manifest.json").read_bytes())
        pipelines = (variant["targets"]["essl"] for sub_shader in manifest["subShaders"]
                     for each in sub_shader["passes"] for variant in each["variants"])
        for pipeline in pipelines:
            if "skipped" in pipeline:
                self.skips.setdefault(shader, Failure(kind_of(pipeline["skipped"]), pipeline["skipped"]))
                continue
            vert, frag = ((folder / pipeline[stage]).read_text("latin-1") for stage in ("vert", "frag"))
            if len(pipeline) > 2:
                vert = "#version 300 es\n#error the pass has a stage that WebGL lacks\n"
            self.users[vert, frag].append(shader)


def link(browser: str, programs: list[Sources]) -> list[str]:
    """The browser's complaint about each, which is empty if it links."""
    faults = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        subprocess.run([TSC, "--strict", "--target", "es2020", "--skipLibCheck", "--outDir", scratch,
                        Path(__file__).with_suffix(".ts").resolve()], cwd=folder, check=True)
        (folder / "programs.json").write_text(json.dumps([{"vert": v, "frag": f} for v, f in programs]))
        page = folder / "index.html"
        page.write_text('<!doctype html><script src="webgl_links.js"></script>')
        with subprocess.Popen(["env", f"HOME={folder}", browser, *BROWSER_FLAGS, page.as_uri()], cwd=folder,
                              stderr=subprocess.PIPE, text=True, errors="replace") as process:
            for line in process.stderr or []:
                if '"finished:"' in line:
                    break
                if outcome := re.search(r'"outcome:(.*):"', line):
                    faults.append(unquote(outcome[1]))
            process.terminate()
    if len(faults) != len(programs):
        sys.exit(f"the browser tried only {len(faults)} of {len(programs)} programs")
    return faults


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shaders", metavar="FILE", type=Path, nargs="*")
    parser.add_argument("--corpus", metavar=("LIST", "ROOT"), type=Path, nargs=2,
                        help="adds the community set of a list, as corpus.py takes it")
    parser.add_argument("--program", default=str(Path(__file__).parent.parent / "build" / "shaderlabc"))
    parser.add_argument("--browser", default="chromium")
    parser.add_argument("--flags", default="--platform webgl", help="for the compiler")
    parser.add_argument("--every", metavar="N", type=int, default=1, help="take every Nth shader")
    parser.add_argument("--examples", metavar="N", type=int, default=sys.maxsize, help="of each failure")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    shaders = [Shader(path.parent, path) for path in options.shaders]
    if options.corpus:
        shaders += [shader for shader in read_list(*options.corpus)["community"] if shader.path.exists()]
    shaders = shaders[::options.every]
    survey = Survey(options.program, shlex.split(options.flags))
    for batch in batches(shaders):
        survey.add(batch)

    refused: dict[Shader, Failure] = {}
    for users, fault in zip(survey.users.values(), link(options.browser, list(survey.users))):
        if fault:
            refused |= {shader: Failure(kind_of(fault), " ".join(fault.split())[:300]) for shader in users}
    skipped = {shader: why for shader, why in survey.skips.items() if shader not in refused}
    warned = {shader: refused.pop(shader) for shader in list(refused)
              if "exceeds MAX_" in refused[shader].detail and survey.warns_of_limit(shader)}
    groups = {"get an error": survey.errors, "skip a pass, with a reason": skipped,
              "pass a limit of this browser, with a warning": warned,
              "are refused by the browser alone": refused}
    for title, failures in groups.items():
        print(f"== {len(failures)} {title}")
        print_failures(failures, options.examples)
    linked = len(shaders) - sum(map(len, groups.values()))
    print(f"== {linked} of {len(shaders)} link in every pass ({len(survey.users)} distinct programs)")
    return 1 if refused else 0


if __name__ == "__main__":
    sys.exit(main())
