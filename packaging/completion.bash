# Bash completion for lanecheck. Commands, options and targets come from the program itself.

_lanecheck() {
    local program=$1 word=$2 previous=$3 choices
    if [ "$COMP_CWORD" -eq 1 ]; then
        choices="$("$program" --help | awk '/^  [a-z]/ { print $1 }') --help --version"
    elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | awk '/^  -/ { print $1 }')
    else
        case $previous in
        --target) choices=$("$program" targets | awk 'NR > 1 { print $1 }') ;;
        --format) choices=$("$program" "${COMP_WORDS[1]}" --help | sed -n 's/.*one of: //p') ;;
        --cc) choices="gcc clang" ;;
        --opt) choices="O0 O1 O2 O3 Os Oz Og Ofast" ;;
        --seed) choices=random ;;
        *) return ;;
        esac
    fi
    # In a list, the last item is the one to complete.
    local last=${word##*,}
    mapfile -t COMPREPLY < <(compgen -P "${word%"$last"}" -W "$choices" -- "$last")
}

complete -o default -F _lanecheck lanecheck
