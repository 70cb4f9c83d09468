# As faiss-gpu-cu12: auditwheel's directory has the distribution's name, and relies on the module's RPATH.
library $SITE/finder_cu12.libs/libmath-1a2b.so 'int math() {}'
library $SITE/finder_cu12.libs/libfinder-3c4d.so "$(references 'math cudaFree')" \
    $SITE/finder_cu12.libs/libmath-1a2b.so $(real_runtime 12.4)
extension $SITE/finder/_core.abi3.so '' $SITE/finder_cu12.libs/libfinder-3c4d.so \
    -Wl,--disable-new-dtags,-rpath,'$ORIGIN/../finder_cu12.libs',-rpath-link,$CACHE/cuda-12.4/lib
mkdir -p $SITE/nvidia/cuda_runtime/lib
cp $(real_runtime 12.4) $SITE/nvidia/cuda_runtime/lib
echo 'import ctypes, json
for name in json.load(open(__path__[0] + "/preloads.json")):
    ctypes.CDLL(__path__[0] + "/../nvidia/cuda_runtime/lib/" + name)
from . import _core' >$SITE/finder/__init__.py

# Only a run shows which names the code computes.
echo '["libcudart.so.12"]' >$SITE/finder/preloads.json
works "$(importing finder)"
expect doubts -m finder <<<off-path
expect doubts $SITE <<<off-path

echo '[]' >$SITE/finder/preloads.json
is_doubted off-path 'cannot open shared object' "$(importing finder)" -m finder
advice_cures "$(importing finder)"

# That a package opens its own library proves nothing about what that library needs.
user $SITE/plain/libplain.so cudaFree $(real_runtime 12.4)
printf '%s\n' 'import ctypes' 'ctypes.CDLL(__path__[0] + "/libplain" + ".so")' >$SITE/plain/__init__.py
is_doubted off-path 'cannot open shared object' "$(importing plain)" -m plain

# A helper that is given the library's short name opens it.
cat >$SITE/plain/__init__.py <<END
import ctypes
def load(name): ctypes.CDLL(f"$SITE/nvidia/cuda_runtime/lib/lib{name}.so.12")
load("cudart")
ctypes.CDLL(__path__[0] + "/libplain.so")
END
is_fine "$(importing plain)" -m plain

# ctypes has several ways to open one.
for line in 'from ctypes import CDLL as Library; Library(path)' 'ctypes.cdll[path]' 'ctypes.PyDLL(path)'; do
    printf '%s\n' 'import ctypes' "path = '$SITE/nvidia/cuda_runtime/lib/libcudart.so.12'" "$line" \
        'from . import _core' >$SITE/finder/__init__.py
    is_fine "$(importing finder)" -m finder
done
