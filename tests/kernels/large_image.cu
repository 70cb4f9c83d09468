/* One image of several megabytes of PTX. It prints a sum for each type that it sorts and scans. */
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

template <class T> static void use()
{
    thrust::device_vector<T> keys(100);
    thrust::device_vector<int> values(100, 1);
    thrust::sequence(keys.begin(), keys.end(), (T)100, (T)-1);
    thrust::sort_by_key(keys.begin(), keys.end(), values.begin());
    thrust::inclusive_scan(keys.begin(), keys.end(), keys.begin());
    thrust::sort(keys.begin(), keys.end());
    auto end = thrust::unique(keys.begin(), keys.end());
    printf("%.0f\n", thrust::reduce(keys.begin(), end, 0.0));
}

int main()
{
    use<int>();
    use<short>();
    use<double>();
    return 0;
}
