# shellcheck source=scripts/packaging/completion.bash
source $B/share/bash-completion/completions/cudashim
# offers WORD...: what completes the last one.
offers() {
    COMP_WORDS=("$CUDASHIM" "$@") COMP_CWORD=$#
    set +e
    _cudashim $CUDASHIM
    printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort -u | xargs
}
only_options() {
    { cat && echo --help; } | grep -oE -e '--[a-z-]+' | LC_ALL=C sort -u
}
options_of() {
    $CUDASHIM $1 --help | grep -E '^ +-' | sed 's/^ *//; s/  .*//' | only_options
}
# The one table of options has the option in its first column, and its commands in the second.
listed_for() {
    awk -F'|' -v command="[ ,]$1[ ,]" '/^\| `-/ && $3 ~ command { print $2 }' $ROOT/docs/command.md | only_options
}

expect offers '' <<<'--help --version check env info install run why'
for subcommand in info check run env why install; do
    expect offers $subcommand -- < <(options_of $subcommand | xargs)
    expect offers $subcommand -- < <(listed_for $subcommand | xargs)
done
expect eval "sed -n '/^.SH OPTIONS/,/^.SH ENV/s/\\\\-/-/gp' $B/share/man/man1/cudashim.1 | only_options" < <(listed_for '[a-z]*')
expect offers run --fallback '' <<<'bridge emulate stub'
expect offers install comp <<<'compat compiler'
expect offers run --log = q <<<quiet
expect offers run --log quiet --c <<<--compat
expect offers run --max-version '' <<<''
expect offers check file --j <<<--json
expect offers run --compat -- readel <<<readelf
expect offers run program --c <<<''
