# shellcheck shell=bash
# Completes cudashim's commands, options and their values, all read from its --help.

# _cudashim_offer WORDS
_cudashim_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$word")
}

_cudashim() {
    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} help at wanted=''
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _cudashim_offer "$("$1" --help | sed -n 's/^  \([a-z-]\{1,\}\).*/\1/p') --help"
        return
    fi
    help=$("$1" "$command" --help 2>/dev/null) || return 0

    # In the help, a value follows its option after one blank. Bash splits --log=info at the "=".
    for ((at = 2; at < COMP_CWORD; at++)); do
        if [[ ${COMP_WORDS[at]} == = ]]; then
            continue
        elif [[ $wanted ]]; then
            wanted=''
        elif [[ ${COMP_WORDS[at]} == -?* && ${COMP_WORDS[at]} != -- ]]; then
            [[ ! $help =~ $'\n  '(-[a-z],\ )?"${COMP_WORDS[at]}"\ ([^ ]+) ]] || wanted=${BASH_REMATCH[2]}
        elif [[ $command =~ ^(run|env|why)$ ]]; then
            [[ ${COMP_WORDS[at]} != -- ]] || ((at++))
            break
        fi
    done

    [[ $word != = ]] || word=''
    if [[ $wanted ]]; then
        [[ $wanted != *'|'* ]] || _cudashim_offer "${wanted//|/ }"
    elif [[ $word == -* && ${COMP_WORDS[*]:2:COMP_CWORD-2} != *-- ]] && ((at == COMP_CWORD)); then
        _cudashim_offer "$(sed -n 's/^  \(-[a-z], \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help") --help"
    elif [[ $command == install ]]; then
        _cudashim_offer 'compat compiler'
    elif [[ $command =~ ^(run|env|why)$ ]]; then
        if declare -F _command_offset >/dev/null; then
            _command_offset "$at"
        elif ((at == COMP_CWORD)) && [[ $word != */* ]]; then
            mapfile -t COMPREPLY < <(compgen -c -- "$word")
        fi
    fi
}

complete -o default -F _cudashim cudashim
