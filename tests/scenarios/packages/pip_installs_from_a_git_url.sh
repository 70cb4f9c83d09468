repository=$PWD/source
unpack source
git -C source init -q
git -C source add -A
git -C source -c user.name=test -c user.email= commit -qm source

enter_venv git git+file://$repository
rm -rf $repository
expect env LD_LIBRARY_PATH=$OLD_RUNTIME bin/cudashim run -- $T/demo <<<"$STARTED"
