#!/usr/bin/env python3
"""Checks which module includes which, and what each may name. docs/architecture.md gives the reasons."""
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

# A module may include only its own headers and those of earlier rows. `shaderlabc` is the public API.
LAYERS = [
    "shaderlabc", "base", "os", "target", "project", "unitylib", "graph", "shaderlab", "preprocess", "ir",
    "hlsl", "lower", "rules", "validate manifest", "backend", "driver", "diff", "render",
    "capi lsp", "cli",
]
RANK = {module: rank for rank, row in enumerate(LAYERS) for module in row.split()}

# Any other header that is neither ours nor of standard C++ is taken for the operating system's.
LIBRARIES = {
    "CLI", "EGL", "GL", "ShaderLabLexer.h", "ShaderLabParser.h", "antlr4-runtime.h", "fast_float", "fmt",
    "generated", "glm", "glslang", "nlohmann", "spirv", "spirv-tools", "spirv_cross", "stb_easy_font.h",
    "stb_image.h", "stb_image_write.h", "tiny_obj_loader.h", "toml++", "volk.h", "xxhash.h", "yaml-cpp",
}

TARGET_WORDS = {"glsl", "essl", "hlsl", "spirv", "msl", "metal"}
# The semantic SV_Target is no use of the type Target.
TARGET_TYPE = re.compile(r"(?<!::)\bTarget(::|[&>]| \w)|\bkTargets\b")
COMMENT_OR_LITERAL = re.compile(r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""")


@dataclass
class Source:
    module: str
    # The folder within the module, or the file's own name.
    part: str
    text: str

    def includes(self) -> Iterator[tuple[int, str]]:
        for number, line in enumerate(self.text.splitlines(), 1):
            match = re.match(r'\s*#\s*include\s*[<"]([^>"]+)', line)
            # Shader code in a string has includes of its own.
            if match and not match[1].endswith((".cginc", ".glslinc", ".hlsl")):
                yield number, match[1]


Faults = Iterator[tuple[int, str]]


def modules_keep_their_order(source: Source) -> Faults:
    if source.module not in RANK:
        yield 1, f"the module '{source.module}' has no place in LAYERS"
        return
    for number, header in source.includes():
        module = header.split("/")[0]
        if ".." in header.split("/"):
            yield number, f"name '{header}' from src/"
        elif module != source.module and RANK.get(module, -1) >= RANK[source.module]:
            yield number, f"{source.module} may not include {module}"


def front_end_keeps_its_jobs_apart(source: Source) -> Faults:
    if source.module != "hlsl" or source.part not in ("parse", "emit"):
        return
    for number, header in source.includes():
        parts = header.split("/")
        if parts[0] == "hlsl" and len(parts) > 2 and parts[1] != source.part:
            yield number, f"hlsl/{source.part} may not include hlsl/{parts[1]}"


def only_os_includes_the_system(source: Source) -> Faults:
    for number, header in source.includes():
        first = header.split("/")[0]
        standard = re.fullmatch(r"[a-z_]+", header)
        if source.module != "os" and not standard and first not in RANK and first not in LIBRARIES:
            yield number, f"only os may include '{header}', unless it is of a library that LIBRARIES lacks"


def ir_names_no_target(source: Source) -> Faults:
    if source.module != "ir":
        return
    code = COMMENT_OR_LITERAL.sub(lambda match: "\n" * match[0].count("\n"), source.text)
    for number, line in enumerate(code.splitlines(), 1):
        words = {word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", line)}
        if words & TARGET_WORDS or TARGET_TYPE.search(line):
            yield number, "ir is told capabilities, and may not name a target"


Rule = Callable[[Source], Faults]
RULES: list[Rule] = [
    modules_keep_their_order,
    front_end_keeps_its_jobs_apart,
    only_os_includes_the_system,
    ir_names_no_target,
]


def find_faults(root: Path, rules: list[Rule]) -> list[str]:
    faults = []
    for path in sorted([*root.glob("src/**/*"), *root.glob("include/**/*")]):
        if path.suffix in (".cpp", ".h", ".def", ".in"):
            name = path.relative_to(root)
            source = Source(name.parts[1], name.parts[2], path.read_text(encoding="utf-8"))
            faults += [f"{name}:{line}: error: {text}" for rule in rules for line, text in rule(source)]
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(Path(__file__).resolve().parents[1], RULES)) or None)
