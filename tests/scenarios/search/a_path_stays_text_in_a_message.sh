expect run CUDASHIM_DRIVER=$'/%s%n\e[2J' $T/linked-12 cuInit <<'END'
cuInit: 100
stderr: cudashim: CUDASHIM_DRIVER: /%s%n\x1b[2J does not exist
END
