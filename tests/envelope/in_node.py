"""The browser's primitives, run by Node, behind the same interface as the native ones."""

import json
import subprocess
from contextlib import contextmanager
from importlib.resources import files

from pbem.envelope.in_browser import JavaScriptLibrary
from pbem.page.toolchain import fetch_toolchain

# Bytes go both ways as a list of one string of hex digits.
SERVE = """
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [name, ...values] = JSON.parse(line);
  const given = values.map((v) => (Array.isArray(v) ? new Uint8Array(Buffer.from(v[0], "hex")) : v));
  const result = pbem[name](...given) ?? null;
  console.log(JSON.stringify(result instanceof Uint8Array ? [Buffer.from(result).toString("hex")] : result));
});
"""  # noqa: E501


@contextmanager
def library_in_node(folder):
    tools = fetch_toolchain()
    script = folder / "primitives.cjs"
    script.write_text(tools.bundle(files("pbem.envelope") / "primitives.js") + SERVE, "utf-8")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([tools.node, script], **pipes) as node:

        def call(*values):
            sent = [[each.hex()] if isinstance(each, bytes) else each for each in values]
            print(json.dumps(sent), file=node.stdin, flush=True)
            result = json.loads(node.stdout.readline())
            return bytes.fromhex(result[0]) if isinstance(result, list) else result

        yield JavaScriptLibrary(call)
