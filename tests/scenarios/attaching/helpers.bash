# link_call FUNCTION FLAG...: builds ./main, which returns what that function returns.
link_call() {
    echo "int $1(void); int main(void) { return $1(); }" >main.c
    $LINK -o main main.c -L$B/lib -Wl,-rpath,$B/lib "${@:2}"
}
