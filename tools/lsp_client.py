"""A small client of `shaderlabc lsp`, for the tools that measure it. Positions count bytes."""
import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def read_source(path: Path) -> str:
    """As an editor would show it."""
    return path.read_text(encoding="utf-8-sig", errors="replace")


class Client:
    def __init__(self, program: str, options: Sequence[str], root: Path, regions: bool = False) -> None:
        self.process = subprocess.Popen([program, "lsp", *options], stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE)
        self.requests = 0
        self.versions: dict[Path, int] = {}
        self.request("initialize", {"rootUri": root.as_uri(),
                                    "capabilities": {"general": {"positionEncodings": ["utf-8"]}},
                                    "initializationOptions": {"inactiveRegions": regions}})

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def send(self, *messages: Json) -> None:
        assert self.process.stdin
        bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
        self.process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(b), b) for b in bodies))
        self.process.stdin.flush()

    def receive(self) -> Json:
        assert self.process.stdout
        header = self.process.stdout.readline()
        if not header:
            raise EOFError(f"the server ended with status {self.process.wait()}")
        self.process.stdout.readline()
        message: Json = json.loads(self.process.stdout.read(int(header.split(b":")[1])))
        return message

    def ask_all(self, method: str, all_params: Sequence[Json], before: Sequence[Json] = ()) -> list[Any]:
        """Sends them in one write, after the messages `before`. They must fit into a pipe together."""
        first = self.requests + 1
        self.requests += len(all_params)
        self.send(*before, *({"id": first + i, "method": method, "params": params}
                             for i, params in enumerate(all_params)))
        results: list[Any] = []
        while len(results) < len(all_params):
            message = self.receive()
            if "error" in message:
                raise RuntimeError(f"{method}: {message['error']['message']}")
            if "result" in message:
                results.append(message["result"])
        return results

    def request(self, method: str, params: Json, before: Sequence[Json] = ()) -> Any:
        return self.ask_all(method, [params], before)[0]

    def wait_for(self, method: str, path: Path) -> Json:
        """The next such notification about the file as it stands."""
        while True:
            message = self.receive()
            params: Json = message.get("params", {})
            is_current = params.get("version", self.versions[path]) == self.versions[path]
            uri = params.get("textDocument", params).get("uri")
            if message.get("method") == method and uri == path.as_uri() and is_current:
                return params

    def open(self, path: Path, text: str) -> None:
        self.versions[path] = 1
        document = {"uri": path.as_uri(), "languageId": "hlsl", "version": 1, "text": text}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})

    def close(self, path: Path) -> None:
        self.send({"method": "textDocument/didClose", "params": {"textDocument": {"uri": path.as_uri()}}})

    def change(self, path: Path, start: Json, end: Json, text: str) -> Json:
        """The message, which is not sent yet."""
        self.versions[path] += 1
        return {"method": "textDocument/didChange",
                "params": {"textDocument": {"uri": path.as_uri(), "version": self.versions[path]},
                           "contentChanges": [{"range": {"start": start, "end": end}, "text": text}]}}

    def cpu_seconds(self) -> float:
        """Of the server's threads that are alive, on Linux."""
        files = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(file.read_text().split()[0]) for file in files) / 1e9
