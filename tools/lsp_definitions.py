#!/usr/bin/env python3
"""Asks the language server for the definition of the identifiers in a corpus, and counts the answers.

LIST and ROOT are as for tools/corpus.py. It takes each shader's code blocks, and once each the files of its
repository that they include. It leaves out directives, inactive lines, and the words of HLSL itself, which
it knows by its own lists: keywords, types, intrinsics, methods, swizzles, semantics and attributes. An answer
counts if it points at a declaration of that very name. Of a file with many identifiers it takes a sample.
"""
import argparse
import csv
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote, urlparse

from lsp_client import Client, Json, read_source

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r'//[^\n]*|/\*.*?\*/|"[^"\n]*"|\b(?:CG|HLSL)(?:PROGRAM|INCLUDE)\b'
                   r"((?://[^\n]*|/\*.*?\*/|[^/E]+|.)*?)\bEND(?:CG|HLSL)\b", re.S)
TOKEN = re.compile(r'//(?:\\\n|[^\n])*|/\*.*?\*/|"[^"\n]*"|(#(?:\\[ \t]*\n|/\*.*?\*/|[^\n])*)'
                   r"|'\\?.'|\.?\d[\w.]*|([A-Za-z_]\w*)", re.S | re.A)
KEYWORD = re.compile(
    r"break|case|[ct]buffer|continue|default|discard|do|else|false|for|if|namespace|packoffset|register"
    r"|return|struct|class|switch|true|typedef|unsigned|while|static|const|uniform|in|out|inout|inline"
    r"|precise|extern|(row|column)_major|nointerpolation|noperspective|centroid|groupshared|volatile"
    r"|[us]norm|void|this|(bool|u?int|float|half|double|dword|min1[026](float|u?int))([1-4](x[1-4])?)?"
    r"|sampler([123]D|CUBE)?|Sampler(Comparison)?State|(RW)?Texture([123]D|Cube)(MS)?(Array)?"
    r"|(Input|Output)Patch|(RW|Append|Consume)?(Structured|ByteAddress)?Buffer|(Point|Line|Triangle)Stream")
# These may name variables too.
SOFT_KEYWORD = re.compile(r"linear|sample|point|(line|triangle)(adj)?|vector|matrix|texture|shared")
ROWS = re.findall(r'^SHADERLABC_INTRINSIC\(\w+, "(\w+)"', (ROOT / "src/target/intrinsics.def").read_text(),
                  re.M)
INTRINSIC = re.compile(
    r"tex([123]D|CUBE)(lod|bias|proj|grad)?|sincos|modf|frexp|noise|Sample\w*|Gather\w*|Load\d?|Store\d?"
    r"|CalculateLevelOfDetail\w*|InterlockedCompareStore|D3DCOLORtoUBYTE4|" + "|".join(ROWS))
SWIZZLE = re.compile(r"[xyzw]{1,4}|[rgba]{1,4}|(_m?[0-4]{2})+")
SEMANTIC = re.compile(r"(SV_\w+|POSITION|NORMAL|TANGENT|BINORMAL|COLOR|TEXCOORD|VPOS|VFACE|PSIZE|DEPTH|FOG"
                      r"|BLEND(WEIGHTS?|INDICES)|INTERNALTESSPOS)\d*", re.I)
ATTRIBUTE = re.compile(r"unroll|loop|branch|flatten|fastopt|forcecase|call|maxvertexcount|instance|domain"
                       r"|partitioning|outputtopology|outputcontrolpoints|patchconstantfunc|maxtessfactor"
                       r"|numthreads|earlydepthstencil", re.I)
BATCH = 100


def is_of_language(name: str, before: str, after: str) -> bool:
    return bool(KEYWORD.fullmatch(name)
                or (SOFT_KEYWORD.fullmatch(name) and re.match(r"[\w<]", after))
                or (after.startswith("(") and INTRINSIC.fullmatch(name))
                or (before.endswith(".") and SWIZZLE.fullmatch(name))
                or (before.endswith(":") and SEMANTIC.fullmatch(name))
                or (before.endswith("[") and ATTRIBUTE.fullmatch(name))
                or re.search(r"(register|packoffset)\s*\($", before))


def scan(text: str, is_shader: bool, inactive: set[int]) -> Iterator[tuple[str, Json]]:
    """Identifiers with their positions. An include has the name "#"."""
    spans = [m.span(1) for m in BLOCK.finditer(text) if m[1]] if is_shader else [(0, len(text))]
    line, counted = 0, 0
    for span in spans:
        for token in TOKEN.finditer(text, *span):
            include = re.match(r'#\s*include\w*\s*"', token[1] or "")
            if not include and not token[2]:
                continue
            start = token.start() + (include.end() if include else 0)
            line, counted = line + text.count("\n", counted, start), start
            before = text[max(start - 20, 0):start].rstrip()
            after = text[token.end():token.end() + 20].lstrip()
            if line not in inactive and (include or not is_of_language(token[2], before, after)):
                column = len(text[text.rfind("\n", 0, start) + 1:start].encode())
                yield token[2] or "#", {"line": line, "character": column}


def path_of(location: Json) -> Path:
    return Path(unquote(urlparse(location["uri"]).path))


@lru_cache(maxsize=256)
def lines_of(path: Path) -> list[bytes]:
    return read_source(path).encode().split(b"\n")


def spelling_at(location: Json) -> str:
    start, end = location["range"]["start"], location["range"]["end"]
    line: bytes = lines_of(path_of(location))[start["line"]]
    return line[start["character"]:end["character"]].decode(errors="replace")


class Census:
    def __init__(self, most: int) -> None:
        self.most = most
        self.seen: set[Path] = set()
        # Each sampled identifier weighs as much as those that it stands for.
        self.weights = defaultdict[str, float](float)
        self.asked = Counter[str]()
        self.misses: list[str] = []

    def visit(self, client: Client, path: Path, repository: Path) -> None:
        self.seen.add(path)
        text = read_source(path)
        client.open(path, text)
        regions = client.wait_for("shaderlabc/inactiveRegions", path)["regions"]
        inactive = {line for r in regions for line in range(r["start"]["line"], r["end"]["line"] + 1)}
        found = list(scan(text, path.suffix.lower() == ".shader", inactive))
        includes = [each for each in found if each[0] == "#"]
        names = [each for each in found if each[0] != "#"]
        sample = random.Random(len(text)).sample(names, min(len(names), self.most))
        answers = self.definitions(client, path, sample + includes)
        for (name, position), locations in zip(sample, answers):
            is_named = any(spelling_at(location) == name for location in locations)
            outcome = "resolved" if is_named else "elsewhere" if locations else "unresolved"
            self.asked[outcome] += 1
            self.weights[outcome] += len(names) / len(sample)
            if not is_named:
                self.misses.append(f"{outcome}\t{name}\t{path}:{position['line'] + 1}")
        for locations in answers[len(sample):]:
            for included in map(path_of, locations):
                if included not in self.seen and included.is_relative_to(repository):
                    self.visit(client, included, repository)
        client.close(path)

    @staticmethod
    def definitions(client: Client, path: Path, words: list[tuple[str, Json]]) -> list[list[Json]]:
        params = [{"textDocument": {"uri": path.as_uri()}, "position": position} for _, position in words]
        return [answer for start in range(0, len(params), BATCH)
                for answer in client.ask_all("textDocument/definition", params[start:start + BATCH])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("list", type=Path, metavar="LIST")
    parser.add_argument("root", type=Path, metavar="ROOT")
    parser.add_argument("--set", default="community")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth shader")
    parser.add_argument("--most", type=int, default=1000, help="the largest sample of one file")
    parser.add_argument("--misses", type=Path, help="list the identifiers that do not resolve there")
    parser.add_argument("--program", default=str(ROOT / "build/shaderlabc"))
    args, options = parser.parse_known_args()

    shaders = defaultdict[Path, list[str]](list)
    with open(args.list, encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["set"] == args.set]
    for row in rows[::args.every]:
        shaders[args.root.resolve() / row["repo"].replace("/", "+")].append(row["path"])
    census = Census(args.most)
    for repository, paths in shaders.items():
        words = [*options, "--variants", "default", "--project", str(repository)]
        with Client(args.program, words, repository, regions=True) as client:
            for path in paths:
                census.visit(client, repository / path, repository)

    print(f"{len(rows[::args.every])} shaders, {len(census.seen)} files, "
          f"{sum(census.weights.values()):,.0f} identifiers, {census.asked.total():,} asked")
    for outcome in ("resolved", "elsewhere", "unresolved"):
        print(f"{outcome}: {census.weights[outcome] / sum(census.weights.values()):.2%} of all, "
              f"{census.asked[outcome] / census.asked.total():.2%} of those asked")
    if args.misses:
        args.misses.write_text("".join(f"{miss}\n" for miss in census.misses), encoding="utf-8")


if __name__ == "__main__":
    main()
