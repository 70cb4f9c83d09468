rest='(void **address,  size_t size) # two blanks'
sed -E "/^cudaMalloc /{s/ *[(#].*//; s/$/ $rest/}" $ROOT/symbols.list >list
invent_toolkit $NEXT
symbols add list toolkit >log
expect grep -cF " $rest" list <<<1
