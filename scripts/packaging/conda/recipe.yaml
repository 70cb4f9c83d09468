# `make conda` builds this from the source archive.
context:
  version: ${{ env.get("CUDASHIM_VERSION") }}

recipe:
  name: cudashim-split
  version: ${{ version }}

source:
  path: ${{ env.get("CUDASHIM_ARCHIVE") }}

build:
  number: 0

outputs:
  # What a linked program needs, and the decompressors that it opens for compressed kernels.
  - package:
      name: libcudashim
    build:
      script: make -j"$CPU_COUNT" install PREFIX="$PREFIX" CUDA_MAJOR=0
      files: [lib/libcudashim.so.1, lib/cudashim/cudashim-jitlink]
    requirements:
      build:
        - ${{ compiler("c") }}
        - ${{ stdlib("c") }}
        - make
        - gawk
      run: [zstd, lz4-c]
    tests:
      - script: test -e "$PREFIX/lib/libzstd.so.1" -a -e "$PREFIX/lib/liblz4.so.1"
      - script: LD_PRELOAD="$PREFIX/lib/libcudashim.so.1" CUDASHIM_LOAD=eager CUDASHIM_LOG=info
          /bin/true 2>&1 | grep 'CUDA driver'

  # The variants differ in what plain -lcudashim pins. The solver picks the one for the
  # environment's CUDA, or the one for none.
  - package:
      name: cudashim
    build:
      string: cuda${{ cuda_major }}_h${{ hash }}_0
      variant:
        down_prioritize_variant: ${{ 0 if cuda_major == "0" else 1 }}
      script: make -j"$CPU_COUNT" install PREFIX="$PREFIX" CUDA_MAJOR=${{ cuda_major }}
      files:
        exclude: [lib/libcudashim.so.1, lib/cudashim/cudashim-jitlink]
      dynamic_linking:
        # A link to the real driver, which `cudashim run` makes.
        missing_dso_allowlist: [libcudashim-driver.so]
    requirements:
      build:
        - ${{ compiler("c") }}
        - ${{ stdlib("c") }}
        - make
        - gawk
      run:
        - ${{ pin_subpackage("libcudashim", exact=True) }}
        # For `cudashim install`.
        - pip
        - if: cuda_major != "0"
          then: cuda-version ${{ cuda_major }}.*
      run_constraints:
        - if: cuda_major == "0"
          then: [cuda-version >=14, cudatoolkit <11]
      run_exports:
        - libcudashim >=${{ version }}
    tests:
      - requirements:
          run:
            - ${{ compiler("c") }}
        files:
          recipe: [test.c]
        script:
          - cudashim info
          - cudashim run -- true
          - cudashim install --driver 12.4 --dry-run compiler
          - test -z "$(ls "$PREFIX"/lib | grep -E '^libcuda(rt)?\.so')"
          - $CC $CFLAGS -I"$PREFIX/include" test.c $LDFLAGS -L"$PREFIX/lib" -lcudashim -o since
          - test "$(./since)" = ${{ 11 if cuda_major == "0" else cuda_major }}000

about:
  summary: Lets a CUDA program run on an older driver and runtime than it was built for
  license: MIT
  license_file: LICENSE
