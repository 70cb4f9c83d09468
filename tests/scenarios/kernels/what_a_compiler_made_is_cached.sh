image one.ptx ptx:75:9.5
image other.ptx ptx:80:9.5
cached() {
    jobs_of compiles HOME=$PWD "$@"
}
entries=.nv/ComputeCache/cudashim-$UID
expect cached module=one.ptx module=one.ptx link=one.ptx,other.ptx <<<2
expect cached module=one.ptx library-file=one.ptx link=one.ptx,other.ptx <<<0

# Other code, options, GPU or compiler.
expect cached module=other.ptx module-ex=one.ptx <<<2
expect cached STRICT_GPUS=86 module=one.ptx <<<1

# A compiler is known by its content. Its path, time and size say nothing.
cp -r $FAKE_JITLINK copy
expect cached CUDASHIM_JITLINK=$PWD/copy module=one.ptx <<<0
sed -i 's/and more/and less/' copy/*
touch -r $FAKE_JITLINK/libnvJitLink.so.13 copy/*
expect cached CUDASHIM_JITLINK=$PWD/copy module=one.ptx <<<1
for release in 13.5 13.6; do
    fake_ptxas bin $release
    touch -d @1 bin/ptxas
    expect cached CUDASHIM_PTXAS=$PWD module=one.ptx module=one.ptx <<<1
done

# An entry that is cut short, changed, another request's, or open to others is compiled again.
rm -r $entries
cached module=other.ptx >/dev/null
mv $entries/* another
cached module=one.ptx >/dev/null
entry=$(echo $entries/*)
for damage in 'truncate -s -8' 'truncate -s 0' 'sed -i s/ELF/ELK/' 'cp another' 'chmod o+w'; do
    $damage $entry
    expect cached module=one.ptx module=one.ptx <<<1
done

# The driver's variables apply.
expect cached CUDA_CACHE_DISABLE=1 module=one.ptx module=one.ptx <<<2
expect cached "CUDA_CACHE_PATH= $PWD/a/b/"$'\r' module=one.ptx module=one.ptx <<<1
expect find a/b -type f <<<"a/b/cudashim-$UID/*"
expect cached CUDA_CACHE_PATH=$PWD/one.ptx module=one.ptx module=one.ptx <<<2
touch -a -d '2001-02-03' $entry
expect cached CUDA_CACHE_MAXSIZE=$(($(wc -c <$entry) * 3 / 2)) module=other.ptx module=other.ptx <<<1
expect test ! -e $entry

# A write past `ulimit -f` would kill the program.
image large.ptx ptx:75:9.5:large
truncate -s 1000K large.ptx
limited_to() (
    ulimit -f $1
    cached CUDA_CACHE_PATH=$PWD/limited CUDASHIM_PTXAS=$PWD module=large.ptx
)
expect limited_to 1000 <<<1
expect limited_to 900 <<<0
expect find limited -type f
