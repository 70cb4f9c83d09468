/* Layouts that the shim shares with CUDA. tests/layout.cpp proves each against NVIDIA's headers. */
#pragma once

struct dim3 {
    unsigned x, y, z;
};

struct channel_format {
    int x, y, z, w, kind;
};
