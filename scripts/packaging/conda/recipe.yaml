# `make conda` builds this from the source archive. The variants hold the same library, and differ
# in what plain -lcudashim pins; the solver picks the one for the environment's CUDA, or for none.
package:
  name: cudashim
  version: ${{ env.get("CUDASHIM_VERSION") }}

source:
  path: ${{ env.get("CUDASHIM_ARCHIVE") }}

build:
  number: 0
  string: cuda${{ cuda_major }}_h${{ hash }}_0
  variant:
    down_prioritize_variant: ${{ 0 if cuda_major == "0" else 1 }}
  script: make -j"$CPU_COUNT" install PREFIX="$PREFIX" CUDA_MAJOR=${{ cuda_major }}
  dynamic_linking:
    # Rewriting run paths would only disturb the link stubs: every path is relative already.
    binary_relocation: [bin/cudashim]

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ stdlib("c") }}
    - make
    - gawk
  host:
    - elfutils
  run:
    - if: cuda_major != "0"
      then: cuda-version ${{ cuda_major }}.*
  run_constraints:
    - if: cuda_major == "0"
      then: [cuda-version >=14, cudatoolkit <11]
  run_exports:
    - cudashim >=${{ env.get("CUDASHIM_VERSION") }}

tests:
  - requirements:
      run:
        - ${{ compiler("c") }}
    script:
      - cudashim info
      - cudashim run -- true
      - test -z "$(ls "$PREFIX"/lib | grep -E '^libcuda(rt)?\.so')"
      - echo '#include <cudashim.h>
        int cuInit(unsigned); int main(void) { return cuInit(0) == 500 ||
        cudashim_since("cudaFree") != 1000 * ${{ 11 if cuda_major == "0" else cuda_major }}; }' |
        sed 's/h> /h>\n/' > main.c
      - $CC $CFLAGS -I"$PREFIX/include" main.c $LDFLAGS -L"$PREFIX/lib" -lcudashim -o main
      - LD_LIBRARY_PATH="$PREFIX/lib" ./main

about:
  summary: Lets one CUDA binary run on every driver and runtime
  license: MIT
  license_file: LICENSE
