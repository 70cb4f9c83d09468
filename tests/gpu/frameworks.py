"""Print a digest of one framework's results on the GPU: frameworks.py torch|triton|cupy|jax.

A second argument calls cudashim.activate() first.
"""

import ctypes
import hashlib
import os
import sys

import numpy as np

DATA = np.random.default_rng(1).standard_normal((256, 256), dtype=np.float32)


def with_torch():
    import torch

    x = torch.tensor(DATA, device="cuda", requires_grad=True)
    (x @ x).softmax(1).square().sum().backward()
    y, graph = x.detach().clone(), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        y.mul_(2)
    graph.replay()
    return (x.grad + y).cpu().numpy()


def with_triton():
    import torch
    import triton
    import triton.language as tl

    globals()["tl"] = tl  # Triton looks names up in the module.

    @triton.jit
    def row_softmax(source, target):
        at = tl.program_id(0) * 256 + tl.arange(0, 256)
        row = tl.exp(tl.load(source + at))
        tl.store(target + at, row / tl.sum(row))

    x = torch.tensor(DATA, device="cuda")
    y = torch.empty_like(x)
    row_softmax[(256,)](x, y)
    return y.cpu().numpy()


def with_cupy():
    import cupy

    cupy.cuda.set_allocator(cupy.cuda.malloc_async)
    x = cupy.asarray(DATA)
    return cupy.sort(cupy.tanh(x @ x), axis=1).get()


def with_jax():
    import jax

    x = jax.device_put(DATA, jax.devices("gpu")[0])
    return np.asarray(jax.jit(lambda a: jax.numpy.cumsum(jax.nn.relu(a) * a.T, axis=0))(x))


if sys.argv[2:]:
    import cudashim

    cudashim.activate()
result = globals()[f"with_{sys.argv[1]}"]()
assert np.isfinite(result).all() and result.any()
print(sys.argv[1], hashlib.sha256(result.tobytes()).hexdigest())
lookup = ctypes.CDLL("libcuda.so.1").cuGetProcAddress
place = (ctypes.c_char_p * 4)()  # a Dl_info, which starts with the file's name
ctypes.CDLL(None).dladdr(lookup, place)
if b"cudashim" in os.path.realpath(place[0]):
    print("the driver's lookup is the shim's", file=sys.stderr)
