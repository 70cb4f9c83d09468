# each: FIRST in $FIRST_SEEDS
expect $PYTHON ${SCENARIO_FILE%/*}/layouts.py $FIRST 25 <<<'most layouts were compared'
