"""Make a package as NVIDIA or conda-forge would: pack.py FILE PATH=SOURCE|PATH=@LINK-TARGET...

FILE's name gives the kind and the version. A conda package is added to the repodata beside it.
"""

import hashlib
import io
import json
import sys
import tarfile
import zipfile
from pathlib import Path

package = Path(sys.argv[1])
pairs = (word.split("=") for word in sys.argv[2:])
files = {path: what[1:] if what[0] == "@" else Path(what).read_bytes() for path, what in pairs}
LICENCE = b"The licence.\n"


def tar(members, mode="w"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for path, contents in members.items():
            member = tarfile.TarInfo(path)
            if isinstance(contents, str):
                member.type, member.linkname, contents = tarfile.SYMTYPE, contents, b""
            member.size = len(contents)
            archive.addfile(member, io.BytesIO(contents))
    return packed.getvalue()


def zstd(data):
    """A frame of blocks that are stored as they are."""
    blocks = [data[at : at + 65536] for at in range(0, len(data), 65536)]
    stored = (((len(block) << 3).to_bytes(3, "little") + block) for block in blocks)
    return b"\x28\xb5\x2f\xfd\x00\x50" + b"".join(stored) + b"\x01\x00\x00"


def write_zip(members):
    with zipfile.ZipFile(package, "w") as archive:
        for path, contents in members.items():
            archive.writestr(path, contents)


package.parent.mkdir(parents=True, exist_ok=True)
if package.suffix == ".whl":
    name, version = package.name.split("-")[:2]
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
        "License.txt": LICENCE,
    }
    write_zip(files | {f"{name}-{version}.dist-info/{path}": about[path] for path in about})
elif package.suffix == ".conda":
    name, version, build = package.stem.rsplit("-", 2)
    index = {"name": name, "version": version, "build": build, "build_number": 0, "depends": []}
    info = {"info/index.json": json.dumps(index).encode(), "info/licenses/LICENSE": LICENCE}
    write_zip({"pkg-x.tar.zst": zstd(tar(files)), "info-x.tar.zst": zstd(tar(info))})
    contents = package.read_bytes()
    index |= {"size": len(contents), "sha256": hashlib.sha256(contents).hexdigest()}
    repodata = package.with_name("repodata.json")
    known = json.loads(repodata.read_text())["packages.conda"] if repodata.exists() else {}
    repodata.write_text(json.dumps({"packages.conda": known | {package.name: index}}))
else:
    top = package.name.removesuffix(".tar.xz")
    members = {f"{top}/{path}": what for path, what in (files | {"LICENSE": LICENCE}).items()}
    package.write_bytes(tar(members, "w:xz"))
