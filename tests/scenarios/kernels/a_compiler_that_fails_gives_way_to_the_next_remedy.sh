image newer.ptx ptx:75:9.5
ulimit -c "$(ulimit -Hc)"
for fault in 'kill -SEGV $$' 'kill -KILL $$' 'kill -KILL $PPID $$' 'exit 0' 'printf "\177ELF%060d" 0 >$3; exit 1'; do
    echo "$fault" >ptxas.hook
    expect keep 'arch|^module' assembles module=newer.ptx <<END
  ptxas 13.5 -arch=sm_90
  nvJitLink -arch=sm_90 *
module: 0
END
done

# The driver refuses this code, which is for sm_80.
printf '%s\n' 'printf "\177ELF\0\0\0\0\7%039dP%015d" 0 0 >$3; exit' >ptxas.hook
expect keep 'new cubin' assembles module=newer.ptx <<<$'*: 209\n*: 0'

tells() {
    telling 13.0 $NEWEST_13 STRICT_QUIET=1 "$@" $K/loads-13 module-file=newer.ptx
}
echo 'kill -SEGV $$' >ptxas.hook
expect tells CUDASHIM_PTXAS=$PWD/toolkit <<END
module-file: 0
stderr: cudashim: newer.ptx has PTX 9.5, which was lowered * wrong results, but ptxas was ended by signal 11
END
echo '// fatal instruction' >>newer.ptx
expect tells CUDASHIM_JITLINK=$FAKE_JITLINK <<END
module-file: 0
stderr: cudashim: * but nvJitLink was ended by signal 6
END
expect find . -name 'core*'

chmod -x toolkit/bin/ptxas
expect tells CUDASHIM_PTXAS=$PWD/toolkit <<END
module-file: 0
stderr: cudashim: CUDASHIM_PTXAS: */toolkit/bin/ptxas does not work, or is no such compiler
stderr: cudashim: * wrong results. Install ptxas 13.5 or later (cudashim install compiler)
END
