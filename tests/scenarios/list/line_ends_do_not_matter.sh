copy_project
sed -i 's/$/\r/' symbols.list
expect make -s build/gen/lists.h
expect cmp build/gen/lists.h $B/gen/lists.h
