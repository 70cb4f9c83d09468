library libabsent.so 'int absent() {}'
extension $SITE/binding/_core.abi3.so 'absent cudaFree' libabsent.so $(real_runtime 12.4) -Wl,-rpath,$CACHE/cuda-12.4/lib
touch $SITE/binding/__init__.py
# with_handlers LINE...
with_handlers() {
    printf '%s\r\n' try: '  from binding._core import *' '' "$@" 'done = True' >$SITE/binding/api.py
}
fails() {
    is_broken missing-library Error "$(importing binding.api)" -m binding.api
}

with_handlers 'except ImportError as error:' '  if "_v2" in str(error):' '    print("old")' '# As PyCUDA does.' '  raise'
fails
with_handlers 'except OSError:' '  raise' 'except ImportError as error:' '  raise RuntimeError("""' 'A hint' '""") from error'
fails
with_handlers finally: '  pass'
fails

with_handlers 'except ImportError:' '  pass' 'except OSError:' '  raise'
is_fine "$(importing binding.api)" -m binding.api
with_handlers 'except ImportError as error:' '  if "_v2" in str(error):' '    raise'
is_fine "$(importing binding.api)" -m binding.api

# A second import is not excused by the first.
printf '\xef\xbb\xbffrom . import _core' >$SITE/binding/inner.py
printf '%s\n' try: '  from . import inner' 'except ImportError:' '  pass' 'from . import inner' >$SITE/binding/api.py
fails
