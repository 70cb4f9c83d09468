# shellcheck disable=SC2034
# Each scenario takes its recipe from docs/recipes.md, and puts only a project around it.
# shellcheck source=tests/support/consumer.bash
source $ROOT/tests/support/consumer.bash

# recipe HEADING [N]: the first block of code under that heading, or the Nth.
recipe() {
    awk -v heading="## $1" -v wanted="${2:-1}" '
        /^```/ { inside = !inside; blocks += inside; next }
        !inside && /^## / { here = $0 == heading; blocks = 0 }
        inside && here && blocks == wanted { print; found = 1 }
        END { if (!found) { print "no such recipe: " heading > "/dev/stderr"; exit 1 } }
    ' $ROOT/docs/recipes.md
}

# follow HEADING [N]: runs a recipe of shell commands.
follow() {
    local commands
    commands=$(recipe "$@")
    quietly sh -ec "$commands"
}

export PREFIX=$B
eval "$(recipe 'A prefix of your own')"
CUDA_HOME=$(echo $TOOLKIT/targets/*)
cp $CONSUMER/{main,late}.c .

# works PROGRAM: it uses the shim in place of NVIDIA's libraries.
works() {
    expect cuda_needs $1 <<<libcudashim.so.1
    starts_on_the_oldest $1 $B/lib
}

# cmake_project LINE...: a program that links NVIDIA's runtime, then those lines.
cmake_project() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.24)' 'project(recipe C)' \
        'find_package(CUDAToolkit REQUIRED)' 'add_executable(program main.c late.c)' \
        'target_link_libraries(program PRIVATE CUDA::cudart)' "$@" >CMakeLists.txt
}

third_party_archive() {
    quietly make -C $ROOT dist DIST=$PWD/third_party
    mv third_party/cudashim-$VERSION.tar.gz third_party/cudashim.tar.gz
    unset CMAKE_PREFIX_PATH
}

# extension_project IMPORT EXPRESSION: a package whose module "kernels" calls late.c on import.
extension_project() {
    mkdir -p project/package
    touch project/package/__init__.py
    cp late.c project
    cat >project/module.c <<END
#include <Python.h>
void report(void);
PyMODINIT_FUNC PyInit_kernels(void)
{
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "kernels"};
    report();
    return PyModule_Create(&definition);
}
END
    cat >project/setup.py <<END
import cudashim
from setuptools import setup
$1
sources = ["late.c", "module.c"]
setup(name="package", version="1", packages=["package"], include_dirs=["$CUDA_HOME/include"],
      ext_modules=[$2])
END
}

# environment DIRECTORY PACKAGE...: a fresh virtual environment.
environment() {
    python3 -m venv --without-pip $1
    quietly $PYTHON -m pip --python $1/bin/python install "${@:2}"
}

WHEEL=$(echo $DIST/cudashim-$VERSION-*manylinux_2_17*.whl)
OLDEST_WHEEL=nvidia-cuda-runtime-cu12==12.0.146
