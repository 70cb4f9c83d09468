mkdir -p tests build/tests build/gpu-output
cp -r $ROOT/tests/{gpu,packages.list} tests
cp $ROOT/symbols.list .
touch build/tests/releases.sh
took() {
    bash -c '. tests/gpu/compare.sh build .; took_every_bridge "$1" "$2"' took "$@"
}
driver=$(number $NEWEST_DRIVER)

tests/gpu/compared.sh 11 | sed 's/\(.*\) .*/cudashim: \1: bridged/' >build/gpu-output/log
expect took 11 $driver

sed -i /cudaMallocAsync:/d build/gpu-output/log
expect took 11 $driver <<END
not taken: cudaMallocAsync
exit: 1
END

rm tests/gpu/oracle/11/*
expect took 11 $driver <<END
the oracle of CUDA 11 names no bridge
exit: 1
END

rm symbols.list
expect took 12 $driver <<END
stderr: *symbols.list*
exit: 2
END
