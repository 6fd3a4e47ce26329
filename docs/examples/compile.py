#!/usr/bin/env python3
"""Prints a shader's GLSL.

Usage: compile.py LIBRARY FILE, where LIBRARY is libshaderlabc.so or shaderlabc.dll.
"""
import json
import sys
from ctypes import CDLL, c_char_p, c_void_p


def main(library: str, path: str) -> int:
    api = CDLL(library)
    api.shaderlabc_create.restype = api.shaderlabc_compile.restype = c_void_p
    for name in ("last_error", "messages", "manifest", "file"):
        getattr(api, f"shaderlabc_{name}").restype = c_char_p

    options = {"targets": ["glsl"], "variants": "default"}
    compiler = c_void_p(api.shaderlabc_create(json.dumps(options).encode()))
    result = c_void_p(api.shaderlabc_compile(compiler, path.encode(), None, None) if compiler else None)
    if not result:
        sys.exit(api.shaderlabc_last_error().decode())

    sys.stderr.buffer.write(api.shaderlabc_messages(result))
    manifest = api.shaderlabc_manifest(result)
    for program in json.loads(manifest)["programs"] if manifest else []:
        code = api.shaderlabc_file(result, program["file"].encode(), None)
        print(f"// {program['file']}\n{code.decode()}", end="")

    api.shaderlabc_free(result)
    api.shaderlabc_destroy(compiler)
    return 0 if manifest else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
