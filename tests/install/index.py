"""Serve a directory on the loopback as a package index: index.py DIRECTORY PORT-FILE.

Each download of a package adds its name to DIRECTORY/downloads. While DIRECTORY/stall exists, a
download stops half-way, and makes DIRECTORY/stalled.
"""

import hashlib
import sys
import time
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(sys.argv[1]).resolve()


def link(wheel):
    # A test damages a wheel after it has kept the sound one as NAME.sound.
    sound = next(ROOT.glob(f"{wheel.name}.sound"), wheel)
    return f'<a href="/{wheel.name}#sha256={hashlib.sha256(sound.read_bytes()).hexdigest()}">x</a>'


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, *arguments):
        super().__init__(*arguments, directory=ROOT)

    def do_GET(self):
        if not self.path.startswith("/simple/"):
            return super().do_GET()
        project = self.path.split("/")[2].replace("-", "_")
        page = "\n".join(map(link, ROOT.glob(f"{project}-*.whl"))).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        self.wfile.write(page)

    def copyfile(self, source, destination):
        contents = source.read()
        if not self.path.endswith((".whl", ".conda")):
            destination.write(contents)
            return
        with (ROOT / "downloads").open("a") as log:
            print(Path(self.path).name.rsplit("-", 3 if "whl" in self.path else 1)[0], file=log)
        destination.write(contents[: len(contents) // 2])
        if (ROOT / "stall").exists():
            (ROOT / "stalled").touch()
        while (ROOT / "stall").exists():
            time.sleep(0.02)
        with suppress(ConnectionError):
            destination.write(contents[len(contents) // 2 :])

    def log_message(self, *arguments):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
Path(sys.argv[2]).write_text(f"{server.server_port}\n")
server.serve_forever()
