"""Fills the wheel's package with what `make install` installs."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class InstallHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        scratch = Path(self.scratch.name)
        prefix = scratch / "prefix"
        # A wheel serves every toolkit, so its plain link name pins none.
        settings = [f"BUILD={scratch}/build", f"PREFIX={prefix}", "LIBDIR=lib", "CUDA_MAJOR=0"]
        command = f"{scratch}/build/wheel-command"
        make = ["make", "-s", f"-j{os.cpu_count()}", "-C", self.root]
        subprocess.run([*make, "install", command, *settings], check=True)
        build_data["shared_scripts"][command] = "cudashim"

        # `make wheel` supplies libzstd and liblz4. A wheel for this machine alone uses its own.
        if decompressors := os.environ.get("CUDASHIM_DECOMPRESSORS"):
            shutil.copytree(f"{decompressors}/lib", prefix / "lib/cudashim", dirs_exist_ok=True)
            shutil.copytree(f"{decompressors}/licenses", prefix / "licenses")

        # man and bash look in the environment's share/, not in the package's. The modulefile
        # stays, since it finds the library from its own place.
        stays = shutil.ignore_patterns("modulefiles")
        shutil.copytree(prefix / "share", scratch / "share", ignore=stays)
        build_data["shared_data"][str(scratch / "share")] = "share"

        # Links become copies. A runtime's stand-in must not have NVIDIA's name as its real one.
        for path in prefix.rglob("*"):
            if path.is_file() and not path.name.startswith("libcudart.so."):
                if path.is_symlink():
                    content = path.read_bytes()
                    path.unlink()
                    path.write_bytes(content)
                build_data["force_include"][str(path)] = f"cudashim/{path.relative_to(prefix)}"
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_")
