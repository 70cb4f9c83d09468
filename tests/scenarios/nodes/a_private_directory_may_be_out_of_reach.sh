# Only the shim finds this driver, and it lies among other libraries. So it gets a private directory.
node hidden 13.0
library hidden/libstray.so ''
node empty 13.0
rm empty/libcuda.so.1
submit CUDASHIM_DRIVER=$HERE/hidden
expect grep -c "LD_LIBRARY_PATH=.*cudashim-$UID" variables <<<1
echo "export STRICT_FILE=$HERE/hidden/libcuda.so.1" >>variables
expect job empty $T/static_12 newer.fatbin <<<"$HERE/hidden/libcuda.so.1: 0"

# So it is for another user, or in a container with no home directory.
rm -rf cache /tmp/cudashim-$UID/links/"$(grep -o 'links/[0-9a-f]*' variables | cut -d/ -f2)"
expect job empty $T/static_12 newer.fatbin <<<"$HERE/hidden/libcuda.so.1: 0"

# A directory that holds only a driver goes on the path as it is.
rm hidden/libstray.so
submit CUDASHIM_DRIVER=$HERE/hidden
expect keep LD_LIBRARY_PATH cat variables <<<"export LD_LIBRARY_PATH='$HERE/hidden:*/placeholder'"
