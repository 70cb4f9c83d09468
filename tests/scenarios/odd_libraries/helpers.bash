# Libraries that are unusual in one way each.
# shellcheck source=tests/support/libraries.bash
source $ROOT/tests/support/libraries.bash

# overwrite FILE OFFSET BYTES: the bytes are written as for printf.
overwrite() {
    printf %b "$3" | dd of=$1 bs=1 seek=$(($2)) conv=notrunc status=none
}
