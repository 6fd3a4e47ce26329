#!/usr/bin/env python3
"""Prints the median milliseconds in which the shared library compiles a shader again after an edit.

Usage: time_edits.py LIBRARY SHADER OPTIONS_AS_JSON EDITS
"""
import statistics
import sys
import time
from ctypes import CDLL, c_void_p
from pathlib import Path


def main(library: str, shader: str, options: str, edits: str) -> None:
    api = CDLL(library)
    api.shaderlabc_create.restype = api.shaderlabc_compile.restype = c_void_p
    compiler = c_void_p(api.shaderlabc_create(options.encode()))
    source = Path(shader).read_bytes()
    times = []
    for edit in range(int(edits)):
        start = time.perf_counter()
        result = c_void_p(api.shaderlabc_compile(compiler, shader.encode(), source + b"// %d" % edit, None))
        if not result or not api.shaderlabc_succeeded(result):
            sys.exit(f"{shader} does not compile")
        api.shaderlabc_free(result)
        times.append(time.perf_counter() - start)
    print(1000 * statistics.median(times))


if __name__ == "__main__":
    main(*sys.argv[1:])
