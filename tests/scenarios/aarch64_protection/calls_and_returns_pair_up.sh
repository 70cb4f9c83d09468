# each: PROTECTION in none standard
# A guarded control stack faults on a return to any place but the latest call's. Here is all that
# calls, returns or names x30, the return address. The binder gives x30 back as it came, and its one
# call returns to it. The one ret ends fill_slots, which the loader calls. All else only jumps.
source $ROOT/tests/scenarios/aarch64_protection/assemble.bash
calls_and_returns() {
    assemble $ROOT/shim/entries/$1 $PROTECTION
    aarch64-linux-gnu-objdump -d --no-show-raw-insn entries.o |
        awk '/>:$/ { label = $2 } $2 ~ /^(bl|blr.*|ret.*)$/ || /[ \t][xw]30/ { $1 = label; print }'
}

for file in shared.S archive.S stand_in.S; do
    expect calls_and_returns $file <<END
<bind_and_jump>: mov x16, x30
<bind_and_jump>: stp x29, x30, [sp, #-*]!
<bind_and_jump>: bl * <bind_slot>
<bind_and_jump>: ldp x29, x30, [sp], #*
<fill_slots>: ret
END
done
