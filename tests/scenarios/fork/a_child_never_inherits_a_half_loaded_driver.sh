# each: SHIM_FILE in libcudashim12.so libcudashim12.a
# A child that is forked in the middle of a dlopen hangs or aborts when it next uses the loader.
cat >driver.c <<'FILE'
void driver_is_loading(void);
__attribute__((constructor)) static void start(void) { driver_is_loading(); }
int cuInit(void) { return 0; }
FILE
$LINK -shared -fPIC -o slow_driver.so driver.c
$LINK -rdynamic -o program $ROOT/tests/scenarios/fork/fork_while_loading.c \
    -L$B/lib -Wl,-rpath,$B/lib -l:$SHIM_FILE -ldl -lpthread
meet() {
    run CUDASHIM_LOAD=lazy CUDASHIM_DRIVER=$PWD/slow_driver.so ./program $1
}

expect meet load-first <<END
loading in the child: done
loading in the parent: done
END
expect meet fork-first <<END
loading in the child: not begun
loading in the parent: done
END
