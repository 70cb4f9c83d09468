"""relabel.py FILE VERSION: makes the uncompressed PTX in an object file claim a later version."""

import re
import struct
import sys
from pathlib import Path

path, (major, minor) = Path(sys.argv[1]), map(int, sys.argv[2].split("."))
content = bytearray(path.read_bytes())
# The fat binary has one entry, whose version is 24 bytes into its header.
struct.pack_into("<HH", content, content.index(b"\x50\xed\x55\xba") + 16 + 24, minor, major)
content, count = re.subn(rb"\.version \d\.\d", b".version %d.%d" % (major, minor), content)
assert count == 1
path.write_bytes(content)
