make -s -C $ROOT help | cut -d' ' -f1 | sort >listed
expect test $(wc -l <listed) -gt 10
make -s -C $ROOT -p help | sed -n 's/^.PHONY: //p' | tr ' ' '\n' | sort >phony
expect comm -23 listed phony </dev/null
