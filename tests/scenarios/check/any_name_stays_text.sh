# A quote, a backslash, a newline, an escape, a byte that is not UTF-8, a C1 control, and an accent.
name=$'a"\\\n\e\xff\xc2\x9b\xc3\xa9'
cp $T/demo "$name"
expect keep ^cudaMalloc on $LATEST 11.2 $CUDASHIM check -v "$name" <<'END'
* a"\\x0a\x1b\xff\xc2\x9bé
END

on $LATEST 11.2 $CUDASHIM check --json "$name" >report
expect json report 'ascii(j["functions"][0]["files"][0])' <<'END'
'a"\\\n\x1b\\xff\\xc2\\x9b\xe9'
END
