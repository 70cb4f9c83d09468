copy_project() {
    cp -r $ROOT/{Makefile,symbols.list,shim,include,scripts,docs} .
}

symbols() {
    $PYTHON -B $ROOT/scripts/symbols.py "$@"
}
