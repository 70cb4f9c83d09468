(cd $ROOT && $PYTHON -B scripts/coverage.py symbols.list tests/gpu/compared.sh) >page
expect diff $ROOT/docs/coverage.md page
