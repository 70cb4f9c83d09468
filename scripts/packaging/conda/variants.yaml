c_stdlib: [sysroot]
c_stdlib_version: ["2.17"]
c_compiler_version: ["13"]
cuda_major: ["0", "11", "12", "13"]
