/* The names of later errors. An old runtime passes the driver's codes on, but cannot name them. */
#include "serve/newer/newer.h"

/* Programs match on NVIDIA's wording, so it is kept to the letter. */
#define LATER_ERRORS(X)                                                                            \
    X(11, 34, StubLibrary, "CUDA driver is a stub library")                                        \
    X(11, 36, CallRequiresNewerDriver, "API call is not supported in the installed CUDA driver")   \
    X(11, 102, DeviceNotLicensed, "device doesn't have valid Grid license")                        \
    X(11, 103, SoftwareValidityNotEstablished, "integrity checks failed")                          \
    X(11, 222, UnsupportedPtxVersion,                                                              \
      "the provided PTX was compiled with an unsupported toolchain.")                              \
    X(11, 223, JitCompilationDisabled, "PTX JIT compilation was disabled")                         \
    X(11, 224, UnsupportedExecAffinity, "the provided execution affinity is not supported")        \
    X(11, 805, MpsConnectionFailed,                                                                \
      "MPS client failed to connect to the MPS control daemon or the MPS server")                  \
    X(11, 806, MpsRpcFailure,                                                                      \
      "the remote procedural call between the MPS server and the MPS client failed")               \
    X(11, 807, MpsServerNotReady, "MPS server is not ready to accept new MPS client requests")     \
    X(11, 808, MpsMaxClientsReached,                                                               \
      "the hardware resources required to create MPS client have been exhausted")                  \
    X(11, 809, MpsMaxConnectionsReached,                                                           \
      "the hardware resources required to support device connections have been exhausted")         \
    X(11, 810, MpsClientTerminated, "the MPS client has been terminated by the server")            \
    X(11, 911, ExternalDevice, "an async error has occured in external entity outside of CUDA")    \
    X(11, 912, InvalidClusterSize,                                                                 \
      "a kernel launch error has occurred due to cluster misconfiguration")                        \
    X(12, 225, UnsupportedDevSideSync,                                                             \
      "the provided PTX contains unsupported call to cudaDeviceSynchronize")                       \
    X(12, 226, Contained, "Invalid access of peer GPU memory over nvlink or a hardware error")     \
    X(12, 402, LossyQuery, "attempted introspection would be semantically lossy")                  \
    X(12, 721, TensorMemoryLeak, "tensor memory not completely freed")                             \
    X(12, 913, FunctionNotLoaded,                                                                  \
      "the function handle is not loaded when calling an API that requires a loaded function")     \
    X(12, 914, InvalidResourceType,                                                                \
      "one or more resources passed in are not valid resource types for the operation")            \
    X(12, 915, InvalidResourceConfiguration,                                                       \
      "one or more resources are insufficient or non-applicable for the operation")                \
    X(13, 10, VersionTranslation,                                                                  \
      "Driver is newer than runtime and returned parameters the runtime cannot process")           \
    X(13, 227, InsufficientLoaderVersion, "Loader version is insufficient for fatbin")             \
    X(13, 917, StreamDetached,                                                                     \
      "API call not permitted since the green context associated with the stream has been "        \
      "destroyed")                                                                                 \
    X(13, 918, GraphRecaptureFailure,                                                              \
      "recapturing to the source graph failed and had to be terminated")                           \
    X(13, 919, FabricNotReady,                                                                     \
      "GPU fabric is not ready within the probe wait budget; application may retry (see "          \
      "CUDA_FABRIC_INIT_TIMEOUT_MS)")

const char *wrap_cudaGetErrorName(enum table table, int status)
{
#define X(major, code, name, description)                                                          \
    if (table == TABLE_##major && status == (code))                                                \
        return "cudaError" #name;
    LATER_ERRORS(X)
#undef X
    return FORWARD(table, cudaGetErrorName, status);
}

const char *wrap_cudaGetErrorString(enum table table, int status)
{
#define X(major, code, name, description)                                                          \
    if (table == TABLE_##major && status == (code))                                                \
        return description;
    LATER_ERRORS(X)
#undef X
    return FORWARD(table, cudaGetErrorString, status);
}
