/* Makes nvcc register a kernel with whichever runtime is linked. */
__global__ void nothing()
{
}
