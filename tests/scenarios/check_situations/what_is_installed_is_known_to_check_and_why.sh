# shellcheck source=tests/install/helpers.bash
source $ROOT/tests/install/helpers.bash
# told COMMAND...: the answer of `why`, and its reasons.
told() {
    on_machine $CUDASHIM why --json report -- "$@" >output 2>&1
    words '[j["answer"], *j["reasons"]]'
}
driver old 12.4
machine HOME=$HERE/home SANDBOX_HIDES_ALL=yes LD_LIBRARY_PATH=$HERE/old:$FAKE/runtime-12.0:$FAKE/runtime-13.0

blas=$PARTS/cublas-12.9/lib
library $blas/libcublasLt.so.12 ''
library $blas/libcublas.so.12 'int cublasCreate_v2() {} int cublasLate() {}' $blas/libcublasLt.so.12
user solver cublasLate $blas/libcublas{,Lt}.so.12
is_broken off-path 'cannot open shared object' ./solver solver
advises "$CUDASHIM run -- ./solver"
expect json report 'j["verdict"]' <<<'* but it can under the shim.'
expect told ./solver <<<"needed It got $blas/libcublas.so.12, *"
expect told $OPENER open=libcublasLt.so.12 <<<"needed It got $blas/libcublasLt.so.12, *"

# What supplies them is not taken for the one that asked.
expect told sh -c "$OPENER open=libcublasLt.so.12"'; cat "${CUDASHIM_PRIVATE_RECORD:?}"/* >lines' <<<'needed *'
expect keep '"dlopen"' cat lines <<<'*"name":"libcublasLt.so.12","search_path":*'

# It displaces no other copy by itself.
library old/libcublas.so.12 'int cublasCreate_v2() {}'
cp $blas/libcublasLt.so.12 old
is_broken old-library 'undefined symbol' ./solver solver
advises "LD_LIBRARY_PATH=$blas:* ./solver"

driver $PARTS/compat-590.48.01/lib 13.0
user thirteen cudaFree $FAKE/runtime-13.0/$SONAME_13
checked --json thirteen >report || true
expect words 'j["commands"]' <<<"$CUDASHIM run -- ./thirteen"
user plugin.so cudaFree $FAKE/runtime-13.0/$SONAME_13
checked --json plugin.so >report || true
expect words 'j["commands"]' <<<"$CUDASHIM run -- YOUR_COMMAND"
expect told $OPENER open start open=./plugin.so <<<'needed *needs a CUDA 13.0 driver, and *using */compat-590.48.01/*'
expect told $OPENER open start open=$SONAME_12 <<<not-needed
