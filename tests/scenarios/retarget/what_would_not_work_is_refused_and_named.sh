image lacking.fatbin ptx:120:9.0:newer
for step in module=lacking.fatbin link=lacking.fatbin; do
    expect keep '^[a-z]' retargets $step <<END
${step%=*}: 209
stderr: cudashim: * cannot be retargeted to sm_90: the driver says: error 218**
END
done
expect keep '^launch' retargets CUDASHIM_LOG=quiet register=lacking.fatbin launch <<<'launch: 209'

# Before sm_70 the threads of a warp cannot wait for one another.
header=$'.version 8.0\n.target sm_75\n'
echo "$header @%p1 atom.global.cas.b32 %r1, [%rd1], 0, 1;" >lock.ptx
echo "$header // atom.cas is only named here
red.global.add.u32 [%rd1], 1; bar.sync 0;" >plain.ptx
expect keep '^[a-z]' retargets STRICT_GPUS=61 module=plain.ptx module=lock.ptx <<END
module: 0
module: 209
stderr: cudashim: * cannot be retargeted to sm_61: its atom.global.cas.b32 may rely on independent thread scheduling, **
END
expect keep '^[a-z]' retargets STRICT_GPUS=70 module=lock.ptx <<<'module: 0'
