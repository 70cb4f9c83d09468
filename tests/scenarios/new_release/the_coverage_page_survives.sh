copy_project
cd project || exit
echo "cudaZzInvented runtime $NEXT unbridged=unheard_of" >>symbols.list
expect make -s docs/coverage.md <<END
stderr: cudaZzInvented: add the reason 'unheard_of' to *coverage.py
stderr: make: *
exit: 2
END
expect diff -r docs $ROOT/docs

sed -i 's/ unbridged=unheard_of//' symbols.list
expect make -s docs/coverage.md
expect grep cudaZzInvented docs/coverage.md <<END
| *\`cudaZzInvented\` | It has no bridge yet |
END
