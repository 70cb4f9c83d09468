"""Reads a wheel, a conda package, NVIDIA's archive or an unpacked wheel as one kind of thing."""

from __future__ import annotations

import ctypes
import io
import tarfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from cudashim.install import InstallError


@dataclass(frozen=True)
class Entry:
    """A link has a target. A file has contents, which can be read until the next entry."""

    path: PurePosixPath
    contents: IO[bytes] | None = None
    target: str | None = None


def entries(package: Path, libraries: Path) -> Iterator[Entry]:
    """`libraries` is the directory of libcudashim.so.1, beside which a libzstd may lie."""
    if package.is_dir():
        for path in sorted(filter(Path.is_file, package.rglob("*"))):
            with path.open("rb") as contents:
                yield Entry(PurePosixPath(path.relative_to(package)), contents)
    elif zipfile.is_zipfile(package):
        yield from _zip_entries(package, libraries)
    else:
        with tarfile.open(package, "r|*") as tar:
            yield from _tar_entries(tar)


def _zip_entries(package: Path, libraries: Path) -> Iterator[Entry]:
    with zipfile.ZipFile(package) as archive:
        for name in archive.namelist():
            with archive.open(name) as contents:
                # A .conda file is a zip of two of these.
                if name.endswith(".tar.zst"):
                    stream = io.BufferedReader(_Zstd(contents, libraries))
                    with tarfile.open(fileobj=stream, mode="r|") as tar:
                        yield from _tar_entries(tar)
                    contents.read()  # zipfile checks the CRC at the end
                elif not name.endswith("/"):
                    yield Entry(PurePosixPath(name), contents)


def _tar_entries(tar: tarfile.TarFile) -> Iterator[Entry]:
    for member in tar:
        if member.isfile():
            yield Entry(PurePosixPath(member.name), tar.extractfile(member))
        elif member.issym() or member.islnk():
            yield Entry(PurePosixPath(member.name), target=member.linkname)


class _Buffer(ctypes.Structure):
    """ZSTD_inBuffer and ZSTD_outBuffer."""

    _fields_ = (("bytes", ctypes.c_void_p), ("size", ctypes.c_size_t), ("at", ctypes.c_size_t))


class _Zstd(io.RawIOBase):
    """Python has zstd only from 3.14, and a site with no network cannot fetch py-rattler."""

    def __init__(self, source: IO[bytes], libraries: Path) -> None:
        own = [libraries / "cudashim/libzstd.so.1", libraries / "libzstd.so.1"]
        try:
            self._zstd = ctypes.CDLL(str(next(filter(Path.exists, own), "libzstd.so.1")))
        except OSError as error:
            raise InstallError(f"reading a conda package takes libzstd: {error}") from None
        self._zstd.ZSTD_createDStream.restype = ctypes.c_void_p
        self._zstd.ZSTD_decompressStream.restype = ctypes.c_ssize_t
        self._stream = ctypes.c_void_p(self._zstd.ZSTD_createDStream())
        self._source = source
        self._chunk = b""
        self._input = _Buffer()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        output = _Buffer(ctypes.addressof(ctypes.c_char.from_buffer(buffer)), len(buffer))
        while not output.at:
            if self._input.at == self._input.size:
                self._chunk = self._source.read(1 << 20)
                start = ctypes.cast(ctypes.c_char_p(self._chunk), ctypes.c_void_p)
                self._input = _Buffer(start, len(self._chunk))
            buffers = ctypes.byref(output), ctypes.byref(self._input)
            if self._zstd.ZSTD_decompressStream(self._stream, *buffers) < 0:
                raise tarfile.ReadError("bad zstd data")
            if not self._chunk:
                break
        return int(output.at)
