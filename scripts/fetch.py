"""Fetch one directory that a packages.list names: fetch.py CACHE/DIRECTORY LIST..."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import rattler
from rattler.package_streaming import PackageArchive

CHANNEL = "conda-forge"
DEBIAN_KEYS = "/usr/share/keyrings/debian-archive-keyring.gpg"

# Packages disagree on layout; the cache has one, with each library under its SONAME.
KEPT_FILES = {
    r"(?:.*/)?include/(.+\.h(?:pp)?)": r"include/\1",
    r".*/libcudart\.so\.11\..*": "lib/libcudart.so.11.0",
    r".*/libcudart\.so\.(\d+).*": r"lib/libcudart.so.\1",
    r".*/libcuda\.so\.\d+\..*": "lib/libcuda.so.1",
    r".*/(libnvidia-ptxjitcompiler\.so)\..*": r"lib/\1.1",
    r".*/(libnvidia-fatbinaryloader\.so\..*)": r"lib/\1",
    r".*-linux-musl/libc\.so": "lib/libc.so",
    r".*-linux-gnu/(ld-linux.*|lib(?:c|dl|m|pthread|rt)\.so\.\d)": r"lib/\1",
    r".*/stubs/libcuda\.so": "lib/libcuda.so.1",
    r"(lib/lib(?:check|lz4|zstd)\.so\.\d+)\..*": r"\1",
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


@contextmanager
def download_wheel(requirement: str, platform: str = "") -> Iterator[zipfile.ZipFile]:
    with tempfile.TemporaryDirectory() as scratch:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", scratch]
        pip += ["--only-binary=:all:", *(["--platform", platform] if platform else [])]
        subprocess.run([*pip, requirement], check=True)
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            yield wheel


def fetch_wheel(into: Path, requirement: str, platform: str = "") -> None:
    with download_wheel(requirement, platform) as wheel:
        for path, place in kept(wheel.namelist()).items():
            write(into / place, wheel.read(path))


def fetch_tools(into: Path, *requirements: str) -> None:
    """Unpack NVIDIA's wheels whole, in the shape of a toolkit."""
    for requirement in requirements:
        with download_wheel(requirement) as wheel:
            for path in wheel.namelist():
                if match := re.fullmatch(r"nvidia/\w+/(.*[^/])", path):
                    write(into / match[1], wheel.read(path))
    for program in into.glob("**/bin/*"):
        program.chmod(0o755)
    # A wheel holds no links, and -lcudart needs one.
    for library in into.glob("lib/*.so.*"):
        link = library.with_suffix("")
        if link.suffix == ".so" and not link.exists():
            link.symlink_to(library.name)


def fetch_source(into: Path, requirement: str) -> None:
    """Unpack a source package from PyPI into a directory with the package's name."""
    name = requirement.partition("==")[0]
    with tempfile.TemporaryDirectory() as scratch:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", scratch]
        subprocess.run([*pip, "--no-binary", name, requirement], check=True)
        (into / name).mkdir(parents=True)
        archive = next(Path(scratch).iterdir())
        subprocess.run(["tar", "-xf", archive, "--strip-components=1"], check=True, cwd=into / name)


def debian_mirror() -> str:
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    mirrors = subprocess.check_output(query, text=True).split()
    if not mirrors:
        sys.exit("apt knows no Debian mirror: the old drivers need one, and `apt-get update`")
    return mirrors[0]


@contextmanager
def unpack_debian(suite: str, *packages: str) -> Iterator[Path]:
    """Use apt with a sources list and a state of its own, which takes no root."""
    with tempfile.TemporaryDirectory() as directory:
        scratch = Path(directory)
        source = f"deb [signed-by={DEBIAN_KEYS}] {debian_mirror()} {suite} main non-free\n"
        write(scratch / "sources.list", source.encode())
        (scratch / "lists/partial").mkdir(parents=True)
        settings = {
            "APT::Architecture": "amd64",
            "APT::Architectures": "amd64",
            "Dir::Cache": scratch,
            "Dir::Etc::SourceList": scratch / "sources.list",
            "Dir::Etc::SourceParts": "-",
            "Dir::State::Lists": scratch / "lists",
            "Dir::State::status": os.devnull,
        }
        if os.geteuid() == 0:
            settings["APT::Sandbox::User"] = "root"  # apt's own user cannot enter the directory
        apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())]
        subprocess.run([*apt, "update", "--error-on=any"], check=True)
        subprocess.run([*apt, "download", *packages], check=True, cwd=scratch)
        for package in scratch.glob("*.deb"):
            subprocess.run(["dpkg", "-x", package, scratch / "files"], check=True)
        yield scratch / "files"


def fetch_debian(into: Path, suite: str, *packages: str) -> None:
    with unpack_debian(suite, *packages) as root:
        files = (str(path) for path in root.glob("**/*.so*") if not path.is_symlink())
        for path, place in kept(files).items():
            write(into / place, Path(path).read_bytes())


def fetch_debian_nvcc(into: Path, suite: str, *packages: str) -> None:
    """Gather the compiler, which Debian spreads over /usr, into the shape of a toolkit."""
    with unpack_debian(suite, *packages) as root:
        private = root / "usr/lib/nvidia-cuda-toolkit"
        shutil.copytree(root / "usr/include", into / "include", symlinks=True)
        shutil.copytree(private / "bin/crt", into / "bin/crt")
        shutil.copytree(private / "libdevice", into / "libdevice")
        for name in "nvcc", "cicc":
            shutil.copy(private / "bin" / name, into / "bin")
        for name in "cudafe++", "fatbinary", "nvlink", "ptxas":
            shutil.copy(root / "usr/bin" / name, into / "bin")
        for name in "libcudart_static.a", "libcudadevrt.a":
            write(into / "lib" / name, next(root.glob(f"usr/lib/*/{name}")).read_bytes())
    settings = [
        "NVVMIR_LIBRARY_DIR = $(_HERE_)/../libdevice",
        "CICC_PATH = $(_HERE_)",
        "PATH += $(_HERE_):",
        "INCLUDES += -I$(_HERE_)/../include",
        "LIBRARIES += -L$(_HERE_)/../lib",
    ]
    write(into / "bin/nvcc.profile", "".join(f"{line}\n" for line in settings).encode())


async def fetch_conda(into: Path, file_name: str) -> None:
    url = rattler.Channel(CHANNEL).base_url + file_name
    package = await PackageArchive.from_url(rattler.Client(), url)
    entries = (await package.paths_json()).paths
    places = kept(str(entry.relative_path) for entry in entries if not entry.path_type.softlink)
    for path in await package.list_files("info"):
        if path.startswith("info/licenses/"):
            name = (await package.index_json()).name.normalized
            places[path] = f"licenses/{name}/{Path(path).name}"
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
    into, lists = Path(sys.argv[1]).resolve(), sys.argv[2:]
    rows = [line.split() for path in lists for line in Path(path).read_text().splitlines()]
    sources = [row[1:] for row in rows if row and row[0] == into.name]
    if not sources:
        sys.exit(f"no packages.list has the directory {into.name}")
    shutil.rmtree(into, ignore_errors=True)
    for kind, *package in sources:
        print(f"fetch {into.name}: {' '.join(package)}", flush=True)
        if kind == "wheel":
            fetch_wheel(into, *package)
        elif kind == "tools":
            fetch_tools(into, *package)
        elif kind == "source":
            fetch_source(into, *package)
        elif kind == "debian":
            fetch_debian(into, *package)
        elif kind == "debian-nvcc":
            fetch_debian_nvcc(into, *package)
        elif kind == "conda":
            asyncio.run(fetch_conda(into, *package))
        elif kind == "pip":
            pip = [str(into / "bin/python"), "-m", "pip", "install", "--quiet"]
            subprocess.run([*pip, *package], check=True)
        elif kind == "env":
            asyncio.run(fetch_environment(into, package))
        else:
            sys.exit(f"{into.name}: {kind} is not a kind of package")
    (into / "fetched").touch()
    # rattler's worker threads can crash a finalising interpreter.
    os._exit(0)


if __name__ == "__main__":
    main()
