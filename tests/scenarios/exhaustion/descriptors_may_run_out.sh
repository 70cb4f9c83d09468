expect on $LATEST none CUDASHIM_LOAD=lazy $T/faults descriptors <<END
500
stderr: *cannot be opened: too many open files*
END
