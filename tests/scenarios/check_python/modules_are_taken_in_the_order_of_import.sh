framework host 12.4
extension $SITE/late.abi3.so cudaMemcpyBatchAsync $(real_runtime 12.8) -Wl,-rpath,$CACHE/cuda-12.8/lib
is_fine "$(importing 'late, host')" -m late -m host
is_broken old-library 'undefined symbol' "$(importing 'host, late')" -m host -mlate
advises "LD_PRELOAD=$(real_runtime 12.8)* $(importing 'host, late')" "* run -- $(importing 'host, late')"

# The package's own import counts, but not one in a function, a comment or a string.
mkdir $SITE/wrapper
mv $SITE/late.abi3.so $SITE/wrapper
echo 'from . import (first,  # a comment
    late as _late)' >$SITE/wrapper/__init__.py
printf '"""\nimport host\n"""\n# import host\ndef f():\n\n    import host\n' >$SITE/wrapper/first.py
is_fine "$(importing wrapper)" -m wrapper
printf 'try:\r\n    import os, host.lib as l\r\nexcept OSError:\r\n    pass\r\n' >$SITE/wrapper/first.py
is_broken old-library 'undefined symbol' "$(importing wrapper)" -m wrapper
is_broken old-library 'undefined symbol' "$(importing wrapper)" -m wrapper.late
