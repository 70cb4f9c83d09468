library gone/libnvinfer.so.10 ''
user plugin.so '' gone/libnvinfer.so.10
rm -r gone
host host
asker new $(real_runtime 13.0) -Wl,-rpath,$CACHE/cuda-13.0/lib
old=$CACHE/driver-12.9/lib
machine LD_LIBRARY_PATH=$old
expect watched -- sh -c './host libcufft.so.12; ./host ./plugin.so; ./new' <<END
status 35
stderr: 
stderr: cudashim why:
stderr: The program exited with 0, but this went wrong:
stderr:   - *error 35*
stderr:   - lib* is not installed, *
stderr:   - lib* is not installed, *
stderr: 
stderr: What to do (each number is needed):
stderr:  1. *
stderr:       * install compat
stderr:       * run -- sh *
stderr:     Or: *
stderr:     Or: Upgrade to an NVIDIA driver *
stderr:  2. Install libcufft.so.12:
stderr:       * install libcufft.so.12
stderr:       * run -- sh *
stderr:  3. Install libnvinfer.so.10, *
END
expect words 'j["step_numbers"]' <<<'1 1 1 2 3'
