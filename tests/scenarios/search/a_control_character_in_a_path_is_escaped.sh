expect run CUDASHIM_DRIVER=$'/a\x01\x1f\x7fb' $T/linked-12 cuInit <<'END'
cuInit: 100
stderr: cudashim: CUDASHIM_DRIVER: /a\x01\x1f\x7fb does not exist
END
