# It probes for libraries and functions that are absent, as frameworks do.
program prober 'void *dlopen(), *dlsym();
    int main(int count, char **arguments) {
        dlopen("libcudart.so.13", 2), dlopen("libcudnn.so.8", 2), dlopen("libabsent.so", 2);
        dlsym(dlopen("libcudart.so.12", 2), "cudaMemcpyBatchAsync");
        dlsym(dlopen("libcuda.so.1", 2), "cuFromTheFuture");
        puts("done");
        return count - 1;
    }' -ldl
machine LD_LIBRARY_PATH=$FAKE/driver-12.4:$FAKE/runtime-12.4
expect watched -- ./prober <<END
done
stderr: 
stderr: cudashim why:
stderr: Loaded: */runtime-12.4/libcudart.so.12 and */driver-12.4/libcuda.so.1.
stderr: Asked for, and not found: libcudnn.so.8.
stderr: Looked up, and not found: cudaMemcpyBatchAsync for */libcudart.so.12.
stderr: The shim was not needed.
END
expect words '[j["answer"], j["status"], j["causes"], j["advice"]]' <<<'not-needed 0 [] []'

# The same probes are no cause when it fails for a reason of its own.
expect answer -- ./prober fail <<<'1 no-cause'
expect json report 'j["verdict"]' <<<'The program failed with exit status 1, and CUDA shows no cause.'
expect answer -- false <<<'1 no-cause'
expect ls scratch

# A wheel's run path leads up and down again, and the report gives the short way.
runtime wheel 12.4
mkdir below
machine LD_LIBRARY_PATH=$HERE/below/../wheel
expect answer -- ./prober <<<'0 not-needed'
expect words 'j["loaded"]' <<<"$HERE/wheel/libcudart.so.12"
