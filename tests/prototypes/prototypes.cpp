/* Compiled against the real headers of each major: proves that each twin takes its runtime
 * function's arguments, and that each prototype in symbols.list is passed as NVIDIA's is. */
#define __CUDA_API_VERSION_INTERNAL /* declares the superseded variants too */
#include <cuda.h>
#include <cudaTypedefs.h>
#undef __CUDA_API_VERSION_INTERNAL
#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace own
{
#include "base/cuda_types.h"
enum table {};
enum function {};
#include "prototypes.h"
} // namespace own

/* A type's size, and if it points to a complete type, that type's shape too. Handles are opaque. */
template <class T, class = void> struct Complete : std::false_type {
};
template <class T> struct Complete<T, std::void_t<decltype(sizeof(T))>> : std::true_type {
};

// Pointers, and types that prove to be the same, are what is being compared.
// NOLINTBEGIN(bugprone-sizeof-expression,misc-redundant-expression)
template <class Runtime, class Driver> constexpr bool same_shape()
{
    using From = std::remove_cv_t<std::remove_pointer_t<Runtime>>;
    using To = std::remove_cv_t<std::remove_pointer_t<Driver>>;
    if constexpr (std::is_pointer_v<Runtime> && std::is_pointer_v<Driver> &&
                  !std::is_void_v<From> && !std::is_function_v<From> && !std::is_void_v<To>) {
        if constexpr (Complete<From>::value && Complete<To>::value)
            return same_shape<From, To>();
    }
    return sizeof(Runtime) == sizeof(Driver) && alignof(Runtime) == alignof(Driver) &&
           !std::is_floating_point_v<Runtime> == !std::is_floating_point_v<Driver>;
}

template <class... Runtime, class... Driver>
constexpr bool are_twins(cudaError_t (*)(Runtime...), CUresult (*)(Driver...), size_t count)
{
    return sizeof...(Runtime) == count &&
           ((sizeof(Runtime) <= 8 && !std::is_floating_point_v<Runtime> &&
             same_shape<Runtime, Driver>()) &&
            ...);
}

/* The shim's handles and device addresses are void pointers, and its enumerations are ints. Its
 * structs may be parts of NVIDIA's: tests/layout.cpp checks their fields. */
template <class Own, class Real> constexpr bool is_passed_alike()
{
    if constexpr (std::is_void_v<Own> || std::is_void_v<Real>) {
        return std::is_void_v<Own> && std::is_void_v<Real>;
    } else if constexpr (std::is_pointer_v<Own> && !std::is_void_v<std::remove_pointer_t<Own>>) {
        using Target = std::remove_pointer_t<Own>;
        using RealTarget = std::remove_pointer_t<Real>;
        if constexpr (std::is_class_v<Target>)
            return std::is_pointer_v<Real> && std::is_class_v<RealTarget>;
        else
            return std::is_pointer_v<Real> && is_passed_alike<Target, RealTarget>();
    } else {
        return sizeof(Own) == sizeof(Real) && std::is_class_v<Own> == std::is_class_v<Real> &&
               std::is_floating_point_v<Own> == std::is_floating_point_v<Real> &&
               (std::is_pointer_v<Own> || !std::is_pointer_v<Real>);
    }
}

template <class Own, class Real> struct Agree;
template <class OwnResult, class... Own, class RealResult, class... Real>
struct Agree<OwnResult(Own...), RealResult (*)(Real...)> {
    static constexpr bool holds()
    {
        if constexpr (sizeof...(Own) != sizeof...(Real))
            return false;
        else
            return (is_passed_alike<OwnResult, RealResult>() && ... &&
                    is_passed_alike<Own, Real>());
    }
};
// NOLINTEND(bugprone-sizeof-expression,misc-redundant-expression)

#define TWIN(name, twin, count) static_assert(are_twins(name, twin, count), #name);
#define PROTOTYPE(name, real) static_assert(Agree<own::name##_type, real>::holds(), #name);
#include "prototype_checks.h"

static_assert(!are_twins(cudaMemPoolExportToShareableHandle, cuMemPoolExportToShareableHandle, 4),
              "the check notices a flag of another width");
static_assert(!Agree<int(void **, int), decltype(&cudaMalloc)>::holds(), "a narrow size");
static_assert(!Agree<int(int *, size_t), decltype(&cudaMalloc)>::holds(), "a narrow result");
static_assert(!Agree<int(void **), decltype(&cudaMalloc)>::holds(), "a missing parameter");
static_assert(!Agree<int(size_t, void **), decltype(&cudaMalloc)>::holds(), "swapped parameters");
