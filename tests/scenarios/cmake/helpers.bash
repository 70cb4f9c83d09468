# shellcheck source=tests/support/consumer.bash
source $ROOT/tests/support/consumer.bash

# A scenario that repeats over CMAKE runs with that release of it.
[[ ${CMAKE:=system} == system ]] || PATH=$CACHE/cmake-$CMAKE/bin:$PATH
