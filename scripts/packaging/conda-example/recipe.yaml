# A downstream package: a stream-ordered allocator, built once against CUDA 11.8, that runs with any
# 11.x runtime or with none. No conda package has the 11.8 headers, so CUDA_HOME names a toolkit.
package:
  name: pool-allocator
  version: "1"

source:
  path: ../../../tests/uses

build:
  script:
    env:
      CUDA_HOME: ${{ env.get("CUDA_HOME") }}
    content:
      - mkdir -p "$PREFIX/bin"
      - $CC $CFLAGS -isystem "$CUDA_HOME/include" rmm.c $LDFLAGS -lcudashim -o "$PREFIX/bin/pool-allocator"
      # The gate: pools came with driver 11.2, and the shim must serve them on the oldest runtime.
      - cudashim check --driver 11.2 --driver 12.0 --runtime 11.0 "$PREFIX/bin/pool-allocator"

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ stdlib("c") }}
  host:
    - cudashim
    - cuda-version 11.8.*
  run_constraints:
    - cudatoolkit >=11.0,<12

tests:
  - script: pool-allocator
