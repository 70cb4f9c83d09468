# Device attributes, which have the same numbers in the driver and the runtime.
# shellcheck disable=SC2034
MULTIPROCESSORS=16 POOLS=115 POOL_HANDLE_TYPES=119 TENSOR_MAPS=127
