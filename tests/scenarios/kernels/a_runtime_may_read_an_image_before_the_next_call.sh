image newer.fatbin ptx:75:9.5:zstd
expect keep ^launch loads STRICT_BUSY=1 register=newer.fatbin launch register=newer.fatbin launch <<END
launch: 0
launch: 0
END

# Where the shim comes too late, it says so.
expect keep '^la' loads register=newer.fatbin launch-by-dlsym=$SONAME_13 launch last-error <<END
launch-by-dlsym: 222
launch: 222
last-error: 222
stderr: cudashim: the runtime read its kernels before the shim could repair them: * cudashim run
END
