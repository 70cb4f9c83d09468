"""Fetch one directory of tests/packages.list: fetch.py LIST CACHE/DIRECTORY."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

import rattler
from rattler.package_streaming import PackageArchive

CHANNEL = "conda-forge"

# Packages disagree on layout; the cache has one, with each library under its SONAME.
KEPT_FILES = {
    r"(?:.*/)?include/(.+\.h(?:pp)?)": r"include/\1",
    r".*/libcudart\.so\.11\..*": "lib/libcudart.so.11.0",
    r".*/libcudart\.so\.(\d+).*": r"lib/libcudart.so.\1",
    r".*/libcuda\.so\.\d+\..*": "lib/libcuda.so.1",
    r".*/(libnvidia-ptxjitcompiler\.so)\..*": r"lib/\1.1",
    r".*/stubs/libcuda\.so": "lib/libcuda.so.1",
    r"lib/libcheck\.so\.0\..*": "lib/libcheck.so.0",
}


def kept(paths: Iterable[str]) -> dict[str, str]:
    """Map each wanted path in a package to its place in the cache."""
    places: dict[str, str] = {}
    for path in paths:
        for pattern, place in KEPT_FILES.items():
            if match := re.fullmatch(pattern, path):
                places.setdefault(path, match.expand(place))
    return places


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def fetch_wheel(into: Path, requirement: str, platform: str = "") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", scratch]
        pip += ["--only-binary=:all:", *(["--platform", platform] if platform else [])]
        subprocess.run([*pip, requirement], check=True)
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            for path, place in kept(wheel.namelist()).items():
                write(into / place, wheel.read(path))


async def fetch_conda(into: Path, file_name: str) -> None:
    url = rattler.Channel(CHANNEL).base_url + file_name
    package = await PackageArchive.from_url(rattler.Client(), url)
    entries = (await package.paths_json()).paths
    places = kept(str(entry.relative_path) for entry in entries if not entry.path_type.softlink)
    for path, content in (await package.read_files(places)).items():
        if content is None:
            sys.exit(f"{file_name} lists {path} but does not hold it")
        write(into / places[path], content)


async def fetch_environment(into: Path, specs: list[str]) -> None:
    # Packages for a GPU must install where there is none.
    os.environ["CONDA_OVERRIDE_CUDA"] = "13.0"
    machine = rattler.VirtualPackage.detect(rattler.VirtualPackageOverrides.from_env())
    records = await rattler.solve([CHANNEL], specs, virtual_packages=machine)
    await rattler.install(records, into, cache_dir=into.parent / "conda", show_progress=False)


def main() -> None:
    manifest, into = Path(sys.argv[1]), Path(sys.argv[2]).resolve()
    rows = [line.split() for line in manifest.read_text().splitlines()]
    sources = [row[1:] for row in rows if row and row[0] == into.name]
    if not sources:
        sys.exit(f"{manifest} has no directory {into.name}")
    shutil.rmtree(into, ignore_errors=True)
    for kind, *package in sources:
        print(f"fetch {into.name}: {' '.join(package)}", flush=True)
        if kind == "wheel":
            fetch_wheel(into, *package)
        elif kind == "conda":
            asyncio.run(fetch_conda(into, *package))
        elif kind == "pip":
            pip = [str(into / "bin/python"), "-m", "pip", "install", "--quiet"]
            subprocess.run([*pip, *package], check=True)
        else:
            asyncio.run(fetch_environment(into, package))
    (into / "fetched").touch()
    # rattler's worker threads can crash a finalising interpreter.
    os._exit(0)


if __name__ == "__main__":
    main()
