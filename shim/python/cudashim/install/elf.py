"""The two facts that the installer takes from NVIDIA's 64-bit ELF files."""

from __future__ import annotations

import json
import struct
from pathlib import Path

_ARCHITECTURES = {62: "x86_64", 183: "aarch64"}
_SECTION_NOTE = 7


def architecture_of(header: bytes) -> str | None:
    if not header.startswith(b"\x7fELF\x02\x01"):
        return None
    return _ARCHITECTURES.get(int.from_bytes(header[18:20], "little"))


def branches_of(driver: Path) -> list[int]:
    """The kernel branches in the note .note.cuda.fwd_compatibility. Old drivers have none."""
    try:
        with driver.open("rb") as file:
            table, entry_size, count = struct.unpack("<40xQ10xHH", file.read(62))
            for index in range(count):
                file.seek(table + index * entry_size)
                kind, offset, size = struct.unpack("<4xI16xQQ", file.read(40))
                file.seek(offset)
                note = file.read(min(size, 4096)) if kind == _SECTION_NOTE else b""
                if note.startswith(b"NVIDIA Corporation\0", 12) and b'"driver"' in note:
                    return list(json.loads(note[32:].strip(b"\0"))["driver"])
    except (OSError, ValueError, struct.error):
        pass
    return []
