# Handle 1 is a retargeted kernel, and 2 is not. The driver says 90 for both.
cat >driver.c <<END
#include "$ROOT/tests/fakes/fake.h"
#include <string.h>
#define IS(other) !strcmp(call->name, #other)
bool fake_hook(struct fake_call *call) {
    uintptr_t *word = call->words;
    if (IS(cuFuncGetAttribute) || IS(cuKernelGetAttribute))
        *(int *)word[0] = 90;
    else if (IS(cudaFuncGetAttributes))
        ((int *)word[0])[8] = 90;
    else if (IS(cuFuncGetModule) || IS(cuKernelGetFunction) || IS(cudaGetFuncBySymbol))
        *(uintptr_t *)word[0] = word[1];
    else if (IS(cuModuleGetGlobal_v2) && word[2] == 1 && !strcmp((char *)word[3], "cudashim_original_target"))
        *(size_t *)word[1] = 120;
    else if (IS(cuModuleGetGlobal_v2))
        call->result = 500;
    else
        return false;
    return true;
}
END
cat >asks.c <<END
#include <dlfcn.h>
#include <stdio.h>
int main(void) {
    int (*by_handle)() = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuFuncGetAttribute"), got[5], all[64];
    for (long kernel = 1; kernel <= 2; kernel++) {
        cuFuncGetAttribute(got, 5, kernel), by_handle(got + 1, 5, kernel), cuKernelGetAttribute(got + 2, 5, kernel, 1);
        cudaFuncGetAttributes(all, kernel), cuFuncGetAttribute(got + 3, 6, kernel);
        printf("%d %d %d %d, binary %d\n", got[0], got[1], got[2], all[8], got[3]);
    }
}
END
$LINK -w -rdynamic -o asks asks.c driver.c -L$B/lib -Wl,-rpath,$B/lib -lcudashim13 -ldl
for runtime in 13.0 $NEWEST_13; do
    expect on 13.0 $runtime CUDASHIM_RETARGET=1 ./asks <<END
120 120 120 120, binary 90
90 90 90 90, binary 90
END
done
expect on 13.0 $NEWEST_13 ./asks <<END
90 90 90 90, binary 90
90 90 90 90, binary 90
END
