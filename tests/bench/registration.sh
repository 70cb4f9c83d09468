#!/bin/bash
# registration.sh BUILD CACHE: the instructions that the shim adds for each image, on a real runtime.
set -euo pipefail
T=$(realpath "$1")/tests CACHE=$(realpath "$2")
# shellcheck source=/dev/null
. "$T/releases.sh"
export LD_LIBRARY_PATH=$CACHE/driver-$NEWEST_DRIVER/lib:$CACHE/cuda-$TOOLKIT_11/lib:$CACHE/cuda-$TOOLKIT_12/lib

instructions() {
    valgrind --tool=lackey "$T/bench/registration-$major$1" "${@:2}" 2>&1 |
        awk '/guest instrs:/ { gsub(",", ""); print $NF }'
}

added() {
    echo $(($(instructions '' "$@") - $(instructions -nvidia "$@")))
}

# Only on runtime 11 must a linked shim see the images as they are registered.
for major in 11 12; do
    first=$(added 1)
    for images in 10000 100000; do
        registering=$(added $images)
        echo "runtime $major, instructions added to each of $images images:" \
            "$(((registering - first) / images)) to register," \
            "$((($(added $images unregister) - registering) / images)) to unregister"
    done
done
