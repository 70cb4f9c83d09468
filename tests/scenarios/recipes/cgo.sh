export GOCACHE=$OUTSIDE/go GOFLAGS=-buildvcs=false CGO_CFLAGS=-I$CUDA_HOME/include
rm main.c
echo 'module program' >go.mod

# Go ends without flushing C's output.
go_program() {
    printf '%s\n' 'package main' '// #include <stdio.h>' '// void report(void);' "$@" \
        'func main() { C.report(); C.fflush(C.stdout) }' >main.go
}

go_program "$(recipe 'cgo')"
quietly go build
works ./program

rm program
go_program "// #cgo LDFLAGS: -L$CUDA_HOME/lib -lcudart" 'import "C"'
follow 'cgo' 2
works ./program
