"""uses.py PACKAGE [activate]: asks it for a GPU, computes without one, and prints both results."""

import sys


def with_numba():
    import numba
    from numba import cuda

    return cuda.is_available(), numba.njit(lambda count: sum(range(count)))(100)


def with_cupy():
    import cupy

    return cupy.cuda.is_available(), cupy.cuda.runtime.CUDA_R_32F


def with_taichi():
    import taichi as ti

    ti.init(arch=ti.cuda, offline_cache=False)
    values = ti.field(ti.i32, 8)
    values.fill(3)
    return ti.lang.impl.current_cfg().arch, values.to_numpy().sum()


def with_warp():
    import warp

    warp.init()
    return warp.get_cuda_device_count(), warp.full(8, 3, dtype=int).numpy().sum()


def with_ctranslate2():
    import ctranslate2

    return ctranslate2.get_cuda_device_count(), sorted(
        ctranslate2.get_supported_compute_types("cpu")
    )


def with_xgboost():
    import numpy as np
    import xgboost

    data = xgboost.DMatrix(np.arange(40).reshape(20, 2), label=np.arange(20))
    return xgboost.train({"device": "cuda", "nthread": 1}, data, 3).predict(data).sum()


if sys.argv[2:]:
    import cudashim

    cudashim.activate()
print("result:", globals()[f"with_{sys.argv[1]}"]())
