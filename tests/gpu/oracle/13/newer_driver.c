/* These need a newer driver than any in tests/packages.list, and run where the machine has one. */
#include "../oracle.h"

SECTION(recapture)
{
    if (!driver_has("cuStreamBeginRecaptureToGraph"))
        return;
    cudaGraph_t captured = NULL;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaMemsetAsync(values, 1, sizeof *values, stream));
    CHECK(cudaStreamEndCapture(stream, &captured));
    TRY(cudaStreamBeginRecaptureToGraph(stream, cudaStreamCaptureModeGlobal, captured, NULL));
    CHECK(cudaMemsetAsync(values, 2, sizeof *values, stream));
    SHOW(end_capture(stream));
    SHOW(run(instantiate(captured)));
    BAD(cudaStreamBeginRecaptureToGraph(stream, cudaStreamCaptureModeGlobal, NULL, NULL));
}

SECTION(locations)
{
    if (!driver_has("cuMemGetLocationInfo"))
        return;
    enum { SIZE = 1 << 21 };
    void *managed = NULL;
    struct cudaMemLocation location = {0};
    CHECK(cudaMallocManaged(&managed, SIZE, cudaMemAttachGlobal));
    memset(managed, 1, SIZE);
    TRY(cudaMemGetLocationInfo(managed, SIZE, SIZE, 0, &location));
    SHOW(location.type);
    BAD(cudaMemGetLocationInfo(managed, SIZE, 0, 0, &location));
    BAD(cudaMemGetLocationInfo(values, sizeof *values, sizeof *values, 0, &location));
}
