# Prints "NAME TWIN ARGUMENT-COUNT" for each twin that came after the first release of major $M.
twins() {
    sed -En "s/^(\w+) +runtime +[0-9.,]*$M\.[1-9].*twin=(\w+)\/([0-9]+).*/\1 \2 \3/p" $ROOT/symbols.list
}
