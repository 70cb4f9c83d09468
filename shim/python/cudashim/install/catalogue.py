"""Which of NVIDIA's packages holds what."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from cudashim.install import InstallError

MAJORS = (11, 12, 13)
CUDA_LICENCE = "NVIDIA's CUDA licence, https://docs.nvidia.com/cuda/eula/"
DRIVER_LICENCE = "NVIDIA's driver licence, https://www.nvidia.com/en-us/drivers/nvidia-license/"
OWN_LICENCE = "the licence that NVIDIA ships in the package"

# The kernel branches in the notes of the forward-compatibility drivers that have been read. This
# only saves a download that would be of no use: the note in the file has the last word.
KNOWN_NOTES = {
    575: [535, 550, 560, 565, 570, 575],
    590: [535, 550, 570, 575, 580, 590],
    595: [535, 570, 580, 590, 595],
}


@dataclass(frozen=True)
class Wheel:
    """The newest release of a project whose version starts with `series`, such as "12"."""

    part: str
    project: str
    series: str
    licence: str = CUDA_LICENCE
    # NCCL 2.27.3 exists for CUDA 12 and for 13, so the part's version ends in "+cu12" or "+cu13".
    variant: str = ""


@dataclass(frozen=True)
class Library:
    part: str
    files: str  # a pattern for what stands between "lib" and ".so"
    project: str  # with no suffix for the major
    # For each major of CUDA, the number in the SONAME. Most libraries take CUDA's own.
    numbers: dict[int, int] = field(default_factory=lambda: {major: major for major in MAJORS})
    needs: tuple[str, ...] = ()
    # How the wheels' versions start, where that is not the number in the SONAME.
    series: dict[int, str] = field(default_factory=dict)
    # A library that is released apart from the toolkit has a licence of its own.
    licence: str | None = None

    def wheel(self, major: int, series: str | None = None) -> Wheel:
        suffix = f"-cu{major}" if major < 13 or self.licence else ""
        series = series or self.series.get(major, str(self.numbers[major]))
        variant = f"+cu{major}" if self.licence else ""
        return Wheel(
            self.part, self.project + suffix, series, self.licence or CUDA_LICENCE, variant
        )


def _always(number: int, first: int = 11) -> dict[int, int]:
    return {major: number for major in MAJORS if major >= first}


_LIST = [
    Library("cudart", "cudart", "nvidia-cuda-runtime"),
    Library("nvjitlink", "nvJitLink", "nvidia-nvjitlink", {12: 12, 13: 13}),
    Library("nvfatbin", "nvfatbin", "nvidia-nvfatbin", {12: 12, 13: 13}),
    Library("nvrtc", "nvrtc|nvrtc-builtins", "nvidia-cuda-nvrtc"),
    Library("cupti", "cupti|nvperf_host|nvperf_target", "nvidia-cuda-cupti"),
    Library("cublas", "cublas|cublasLt|nvblas", "nvidia-cublas"),
    Library("cufft", "cufftw?", "nvidia-cufft", {11: 10, 12: 11, 13: 12}, ("nvjitlink",)),
    Library("curand", "curand", "nvidia-curand", _always(10)),
    Library("cusparse", "cusparse", "nvidia-cusparse", {11: 11, 12: 12, 13: 12}, ("nvjitlink",)),
    Library(
        "cusolver",
        "cusolver|cusolverMg",
        "nvidia-cusolver",
        {11: 11, 12: 11, 13: 12},
        ("cublas", "cusparse", "nvjitlink"),
    ),
    Library("npp", "npp[a-z]+", "nvidia-npp"),
    Library("nvjpeg", "nvjpeg", "nvidia-nvjpeg"),
    Library(
        "cufile", "cufile|cufile_rdma", "nvidia-cufile", _always(0, 12), (), {12: "1", 13: "1"}
    ),
    # From 12.9 the wheel no longer holds this library.
    Library("nvtx", "nvToolsExt", "nvidia-nvtx", {11: 1, 12: 1}, (), {11: "11", 12: "12.8"}),
    Library("cudnn", r"cudnn\w*", "nvidia-cudnn", _always(9), ("cublas", "nvrtc"), {}, OWN_LICENCE),
    Library("cudnn", r"cudnn\w*", "nvidia-cudnn", {11: 8, 12: 8}, ("cublas",), {}, OWN_LICENCE),
    Library("nccl", "nccl", "nvidia-nccl", _always(2), licence=OWN_LICENCE),
    Library("cusparselt", "cusparseLt", "nvidia-cusparselt", _always(0, 12), licence=OWN_LICENCE),
    Library("cutensor", r"cutensor(M\w)?", "cutensor", _always(2), ("cublas",), {}, OWN_LICENCE),
    Library("nvshmem", "nvshmem_host", "nvidia-nvshmem", _always(3), licence=OWN_LICENCE),
]
_BY_PART = {library.part: library for library in _LIST}


def libraries_with(file_name: str) -> list[Library]:
    return [
        library
        for library in _LIST
        if re.fullmatch(rf"lib({library.files})\.so(\.\d+)*", file_name, re.IGNORECASE)
    ]


def compiler_wheels(major: int) -> list[Wheel]:
    """ptxas compiles one image. Links take nvJitLink, which CUDA 11 does not have."""
    ptxas = Wheel("ptxas", "nvidia-cuda-nvcc" + (f"-cu{major}" if major < 13 else ""), str(major))
    return [ptxas, *_wheels_of(("nvjitlink",), major)]


def _wheels_of(parts: tuple[str, ...], major: int) -> list[Wheel]:
    return [_BY_PART[part].wheel(major) for part in parts if major in _BY_PART[part].numbers]


def library_wheels(soname: str, preferred_major: int) -> list[Wheel]:
    """The wheel with that library, then those that it needs.

    Some SONAMEs, such as libcusparse.so.12, occur in two majors. The nearer one is taken.
    """
    numbers = re.findall(r"\.(\d+)", soname)
    if not numbers:
        raise InstallError(f"give {soname} with its number, as the loader's message has it")
    choices = [
        (abs(major - preferred_major), major, library)
        for library in libraries_with(soname)
        for major, number in library.numbers.items()
        if number == int(numbers[0])
    ]
    if not choices:
        raise InstallError(f"NVIDIA has no wheel with {soname}")
    _, major, library = min(choices, key=lambda choice: choice[:2])
    # These two have another SONAME in each release: libnvrtc-builtins.so.12.4.
    names_release = soname.lower().startswith(("libnvrtc-builtins.", "libcupti."))
    series = ".".join(numbers[:2]) if names_release else None
    return [library.wheel(major, series), *_wheels_of(library.needs, major)]


def version_key(version: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d+", version.partition("+")[0]))


def is_released_apart(part: str) -> bool:
    return part in _BY_PART and _BY_PART[part].licence is not None
