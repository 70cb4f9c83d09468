"""layouts.py FIRST COUNT: builds a random layout for each seed, and compares the loader
with the shim. A program must get the same driver and runtime natively, linked, preloaded and under
`cudashim run`, and `cudashim check` must predict them. A failing seed leaves its directory behind.
"""

import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

BUILD = Path(os.environ["B"])
LINK = shlex.split(os.environ["LINK"])
SANDBOX = f"{os.environ['T']}/sandbox.so"
CUDASHIM = f"{BUILD}/bin/cudashim"
PARTS = Path("parts").absolute()
RUNTIME, DRIVER = "libcudart.so.12", "libcuda.so.1"
USES_RUNTIME, USES_DRIVER = 1, 2

# Some suit this processor and this glibc, and some do not.
SUBDIRECTORIES = [f"glibc-hwcaps/x86-64-v{level}" for level in (2, 3, 4, 9)] + [
    "tls",
    "x86_64",
    "haswell",
    "avx512_1",
    "aarch64",
    "tls/x86_64",
    "haswell/x86_64",
    "x86_64/tls",
]
TOKENS = {
    "$LIB": ["lib", "lib64", f"lib/{os.uname().machine}-linux-gnu"],
    "${PLATFORM}": ["haswell", os.uname().machine],
}
TUNABLES = ["", "", "glibc.cpu.hwcaps=-AVX512F", "glibc.cpu.hwcaps=-AVX2"]


def link(output, *arguments):
    output.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run([*LINK, "-o", output, "-Wl,--no-as-needed", *arguments], check=True)


def build_parts():
    source = Path(__file__).with_name("parts.c")
    for macro in ("DRIVER", "RUNTIME", "USER=1", "USER=2", "USER=3", "MAIN", "EMPTY"):
        link(PARTS / f"{macro}.o", "-c", "-fPIC", "-D_GNU_SOURCE", f"-D{macro}", source)
    link(PARTS / DRIVER, "-shared", PARTS / "DRIVER.o", "-ldl", f"-Wl,-soname,{DRIVER}")
    versioned = f"-Wl,-soname,{RUNTIME},--default-symver"
    link(PARTS / RUNTIME, "-shared", PARTS / "RUNTIME.o", "-ldl", versioned)
    # As in NVIDIA's wheels.
    beside = "-Wl,--enable-new-dtags,-rpath,$ORIGIN"
    link(PARTS / "wheel" / RUNTIME, "-shared", PARTS / "RUNTIME.o", "-ldl", versioned, beside)


class Layout:
    """A program, and a chain of libraries below it whose last uses CUDA."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.root = Path(f"seed-{seed}").absolute()
        self.work = self.root / "work"
        self.work.mkdir(parents=True)
        self.places = 0
        self.uses = self.random.randint(1, 3)
        self.depth = self.random.randint(0, 3)
        self.is_plugin = self.depth > 0 and self.random.random() < 0.3
        self.run_paths = [self.run_path(self.home(level)) for level in range(self.depth + 1)]
        self.variables = {"GLIBC_TUNABLES": self.random.choice(TUNABLES)}
        if self.random.random() < 0.7:
            self.variables["LD_LIBRARY_PATH"] = self.path_list(self.home(0))
        self.start = self.random.choice(["absolute", "relative", "link", "PATH", "shell", "loader"])

    def home(self, level):
        return self.root / f"level-{level}"

    def put_libraries(self, directory):
        for name in (RUNTIME, DRIVER):
            places = self.random.sample(SUBDIRECTORIES, self.random.choice([0, 0, 0, 1, 4]))
            for place in places + [""] * (self.random.random() < 0.7):
                file = directory / place / name
                file.parent.mkdir(parents=True, exist_ok=True)
                if file.exists():
                    continue
                if self.random.random() < 0.3:
                    file.symlink_to(f"{name}.7")
                is_wheels = name == RUNTIME and self.random.random() < 0.3
                shutil.copy(PARTS / ("wheel" if is_wheels else "") / name, file)

    def entry(self, origin):
        """An entry of a search path, with libraries wherever it could lead."""
        self.places += 1
        name = f"place-{self.places}"
        token = self.random.choice(list(TOKENS))
        text, directories = self.random.choice(
            [
                (f"{self.root}/{name}", [self.root / name]),
                (f"{self.root}/{name}//", [self.root / name]),
                (f"{self.root}/absent", []),
                (f"$ORIGIN/{name}", [origin / name, self.work / "links" / name]),
                (f"${{ORIGIN}}/../{name}", [self.root / name]),
                ("$ORIGIN", [origin]),
                (f"{self.root}/{name}/{token}", [self.root / name / t for t in TOKENS[token]]),
                (name, [self.work / name]),
                (self.random.choice([".", "./", ""]), [self.work]),
            ]
        )
        for directory in directories:
            self.put_libraries(directory)
        return text

    def path_list(self, origin):
        return ":".join(self.entry(origin) for _ in range(self.random.randint(1, 3)))

    def run_path(self, origin):
        tags = self.random.choice(["", "--disable-new-dtags", "--enable-new-dtags"])
        return ["-Xlinker", f"-rpath={self.path_list(origin)}", f"-Wl,{tags}"] if tags else []

    def build(self, kind, cuda):
        """Gives the program, and its arguments."""
        below = [PARTS / f"USER={self.uses}.o", *cuda]
        for level in range(self.depth, 0, -1):
            library = self.home(level) / f"lib{kind}.so"
            link(library, "-shared", *below, *self.run_paths[level])
            below = [PARTS / "EMPTY.o", library]
        program = self.home(0) / kind
        main = [PARTS / "MAIN.o", "-rdynamic", "-ldl", f"-Wl,-rpath-link,{PARTS}:{BUILD}/lib"]
        link(program, *main, *([] if self.is_plugin else below), *self.run_paths[0])
        return program, below[-1:] if self.is_plugin else []

    def command(self, program):
        if self.start == "link":
            alias = self.work / "links" / program.name
            alias.parent.mkdir(exist_ok=True)
            alias.symlink_to(program)
            return [alias]
        loader = re.search(rb"/[\w/.-]*/ld-linux[\w.-]*", program.read_bytes())[0].decode()
        return {
            "absolute": [program],
            "relative": [os.path.relpath(program, self.work)],
            "PATH": [program.name],
            "shell": ["/bin/sh", "-c", '"$0" "$@"', program],
            "loader": [loader, program],
        }[self.start]

    def run(self, command, preload="", finds_shim=False):
        variables = {**self.variables, "PATH": str(self.home(0)), "TMPDIR": str(self.root)}
        variables["LD_PRELOAD"] = f"{preload} {SANDBOX}"
        if finds_shim:
            listed = variables.get("LD_LIBRARY_PATH")
            variables["LD_LIBRARY_PATH"] = f"{listed}:{BUILD}/lib" if listed else f"{BUILD}/lib"
        return subprocess.run(
            command, cwd=self.work, env=variables, capture_output=True, text=True, check=False
        )


def outcome(result):
    return result.stdout + result.stderr + f"exit {result.returncode}\n"


def prediction(layout, program, finds_shim):
    result = layout.run([CUDASHIM, "check", "--json", program], finds_shim=finds_shim)
    return {
        f"{library['library']} {(layout.work / library['path']).resolve()}"
        for library in json.loads(result.stdout)["libraries"]
        if library["path"]
    }


def differences(layout):
    """None where the program does not work natively, from the layout's own libraries."""
    nvidia = [PARTS / RUNTIME] * bool(layout.uses & USES_RUNTIME)
    nvidia += [PARTS / DRIVER] * bool(layout.uses & USES_DRIVER)
    native, arguments = layout.build("native", nvidia)
    command = layout.command(native) + arguments
    expected = layout.run(command)
    lines = set(expected.stdout.splitlines())
    if expected.returncode or not all(str(layout.root.resolve()) in line for line in lines):
        return None

    linked, arguments = layout.build("linked", [f"-L{BUILD}/lib", "-lcudashim12"])
    of_linked = layout.command(linked) + arguments
    results = {
        "linked": layout.run(of_linked, finds_shim=True),
        "linked, under run": layout.run([CUDASHIM, "run", "--", *of_linked], finds_shim=True),
        "preloaded": layout.run(command, preload=f"{BUILD}/lib/libcudashim.so.1"),
        "under run": layout.run([CUDASHIM, "run", "--", *command]),
    }
    found = {way: outcome(got) for way, got in results.items() if outcome(got) != outcome(expected)}
    for program in [] if layout.is_plugin else [native, linked]:
        predicted = prediction(layout, program, program == linked)
        if predicted != lines:
            found[f"check of the {program.name} program"] = "\n".join([*sorted(predicted), ""])
    return found and {"natively": outcome(expected), **found}


def main():
    first, count = map(int, sys.argv[1:])
    build_parts()
    compared = 0
    for seed in range(first, first + count):
        layout = Layout(seed)
        found = differences(layout)
        compared += found is not None
        if not found:
            shutil.rmtree(layout.root)
            continue
        print(f"seed {seed}: started by {layout.start}, plugin {layout.is_plugin}, ", end="")
        print(f"uses {layout.uses}, {layout.variables}")
        for way, text in found.items():
            print(f"-- {way}\n{text}".replace(f"{layout.root}/", ""), end="")
    print("most layouts were compared" if 2 * compared > count else f"only {compared} compared")


main()
