#include "harness.h"

/* After an addition, `make abi-record` renews the record. A line that goes or changes is a break.
 */
TEST(the_interface_is_as_recorded)
{
    expect("$ROOT/tests/abi/describe.sh $B | diff $ROOT/tests/abi/record.txt -", "", "");
}
