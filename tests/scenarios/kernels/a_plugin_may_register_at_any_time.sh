image newer.fatbin ptx:75:9.5:lz4
expect loads STRICT_QUIET=1 launch register=newer.fatbin launch register=newer.fatbin register=newer.fatbin \
    unregister race unregister unregister register=newer.fatbin race <<END
launch: 0
register: 0
launch: 0
register: 0
register: 0
unregister: 0
race: 0
unregister: 0
unregister: 0
register: 0
race: 0
END

# Nothing is read, and CUDA does not start, for kernels that are never used.
expect loads launch register=newer.fatbin unregister <<END
launch: 0
register: 0
unregister: 0
END
