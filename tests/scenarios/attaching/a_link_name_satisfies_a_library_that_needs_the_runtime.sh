echo 'void probe(char **); int main(int n, char **v) { probe(v + (n > 0)); }' >main.c
$LINK -o main main.c $T/nvidia-12.so -L$B/lib -Wl,-rpath,$B/lib,--no-as-needed -lcudashim12 \
    -Wl,-rpath-link,$FAKE/driver-11.0:$FAKE/runtime-12.0
expect on 12.0 12.0 ./main cudaFree <<END
cudaFree: 0
END
