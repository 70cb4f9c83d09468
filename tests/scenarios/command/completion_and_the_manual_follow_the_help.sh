# shellcheck source=scripts/packaging/completion.bash
source $B/share/bash-completion/completions/cudashim
# offers WORD...: what completes the last one.
offers() {
    COMP_WORDS=("$CUDASHIM" "$@") COMP_CWORD=$#
    set +e
    _cudashim $CUDASHIM
    printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort -u | xargs
}
options_of() {
    { $CUDASHIM $1 --help && echo ' --help'; } | grep -E '^ +-' | sed 's/^ *//; s/  .*//' | grep -oE -e '--[a-z-]+' | LC_ALL=C sort -u
}

expect offers '' <<<'--help --version check env info install run why'
for subcommand in info check run env why install; do
    expect offers $subcommand -- < <(options_of $subcommand | xargs)
    for option in $(options_of $subcommand); do
        expect grep -qF -e "${option//-/\\-}" $B/share/man/man1/cudashim.1
        expect grep -qF -e "$option" $ROOT/docs/{command,check,install}.md -s
    done
done
expect offers run --fallback '' <<<'bridge emulate stub'
expect offers install comp <<<'compat compiler'
expect offers run --log = q <<<quiet
expect offers run --log quiet --c <<<--compat
expect offers run --max-version '' <<<''
expect offers check file --j <<<--json
expect offers run --compat -- readel <<<readelf
expect offers run program --c <<<''
