image own.fatbin cubin:90
image newer.fatbin ptx:75:9.5:zstd
expect loads STRICT_QUIET=1 seccomp module=own.fatbin link=newer.fatbin register=newer.fatbin launch <<END
seccomp: 0
module: 0
link: 0
register: 0
launch: 0
END
