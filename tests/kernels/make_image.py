"""make_image.py OUTPUT ENTRY...: writes PTX, a cubin or a fat binary, in ways that nvcc would not.

An entry is KIND:ARCHITECTURE[:VERSION][:TRAIT...], such as ptx:75:9.5:zstd or cubin:90a.
The traits are lz4, zstd, newer (needs a newer instruction, or is machine code of CUDA 13.5),
large (1 MB), vast (5 MB), corrupt and huge. The variables PTX_FILE and PTXAS_OPTIONS give the
text of PTX, and the options that are stored with it.
"""

import ctypes
import os
import struct
import sys
from pathlib import Path

LIBRARIES = Path(os.environ["CACHE"]) / "decompressors/lib"


def compress(plain, method):
    packed = ctypes.create_string_buffer(len(plain) + 1000)
    sizes = [ctypes.c_size_t(len(plain)), ctypes.c_size_t(len(packed))]
    if method == "lz4":
        size = ctypes.CDLL(LIBRARIES / "liblz4.so.1").LZ4_compress_default(plain, packed, *sizes)
    else:
        zstd = ctypes.CDLL(LIBRARIES / "libzstd.so.1")
        size = zstd.ZSTD_compress(packed, sizes[1], plain, sizes[0], 3)
    return packed.raw[:size]


def content(kind, architecture, traits):
    if kind == "cubin":
        header = struct.pack(
            "<4s4xB9xH28xI12x", b"\x7fELF", 8, 190, int(architecture.rstrip("af")) << 8
        )
        note = b"Cuda compilation tools, release 13.5, V13.5.37" * ("newer" in traits)
        return header + note + bytes(9000 if "large" in traits else 40)
    if "PTX_FILE" in os.environ:
        return Path(os.environ["PTX_FILE"]).read_bytes()
    text = f"// Made for a test.\n\n.version {traits[0]}\n.target sm_{architecture}\n"
    text += "// newer instruction\n" * ("newer" in traits)
    lines = 95000 if "large" in traits else 475000 if "vast" in traits else 9
    return (text + "// padding\n" * lines).encode()


def entry(kind, architecture, *traits):
    plain = content(kind, architecture, traits) + b"\0"
    method = next((trait for trait in traits if trait in ("lz4", "zstd")), None)
    stored = compress(plain, method) if method else plain
    if "corrupt" in traits:
        stored = b"\xff" * len(stored)
    flags = 0x11 | {"lz4": 0x2000, "zstd": 0x8000, None: 0}[method]
    flags |= {"a": 0x100000, "f": 0x200000}.get(architecture[-1], 0)
    major, minor = map(int, traits[0].split(".")) if kind == "ptx" else (1, 7)
    payload = stored + bytes(-len(stored) % 8)
    unpacked = 2**30 + 1 if "huge" in traits else len(plain) * bool(method)
    options = os.environ.get("PTXAS_OPTIONS", "").encode()
    details = struct.pack("<II", 72, len(options)) + options + bytes(8 - len(options) % 8)
    header = struct.pack("<HHIQ", 1 if kind == "ptx" else 2, 0x101, 64 + len(details), len(payload))
    header += struct.pack("<IIHH", len(stored) * bool(method), 64, minor, major)
    header += struct.pack("<IQQQQ", int(architecture.rstrip("af")), 0, flags, 0, unpacked)
    return header + details + payload


output, specifications = Path(sys.argv[1]), [word.split(":") for word in sys.argv[2:]]
if output.suffix != ".fatbin":
    kind, architecture, *traits = specifications[0]
    output.write_bytes(content(kind, architecture, traits))
else:
    entries = b"".join(entry(*specification) for specification in specifications)
    output.write_bytes(struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(entries)) + entries)
