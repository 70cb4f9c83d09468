# shellcheck source=tests/support/outside.sh
source $ROOT/tests/support/outside.sh

# configure FLAG...: tests/consumer, in ./consumer, against the installed tree.
configure() {
    cmake -S $ROOT/tests/consumer -B consumer -Dcudashim_DIR=$PREFIX/lib64/cmake/cudashim "$@" >log
}
