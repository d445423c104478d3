# Bash completion for Arbiter's programs. It reads their --help, so it knows what they know.

# The commands that a help text lists.
_arbiter_commands() {
  sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p' <<<"$1"
}

# Each option of a help text, as "--name" or "--name TYPE".
_arbiter_options() {
  sed -En 's/^  (-[a-zA-Z],)?(--[a-z0-9-]+)[^ ]*( [^ ]+( in \{[^}]*\})?)?.*/\2\3/p' <<<"$1" |
    sed -E 's/ (Excludes:|Needs:|REQUIRED)$//'
}

_arbiter_offer() {
  mapfile -t COMPREPLY < <(compgen "$@")
}

_arbiter() {
  local current=$2 previous=$3 command=("${1/#\~\//$HOME/}") help word value
  COMPREPLY=()
  help=$("${command[@]}" --help 2>/dev/null) || return
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    _arbiter_commands "$help" | grep -qxF -- "$word" || break
    command+=("$word")
    help=$("${command[@]}" --help 2>/dev/null)
  done

  value=$(_arbiter_options "$help" | awk -v option="$previous" '$1 == option { print $2 $3 $4 }')
  if [[ $value == *\{*\}* ]]; then
    _arbiter_offer -W "$(sed -E 's/.*\{(.*)\}.*/\1/; s/->[^,]*//g; s/,/ /g' <<<"$value")" -- "$current"
  elif [[ $value == DIR* ]]; then
    compopt -o dirnames +o default 2>/dev/null
  elif [[ -z $value && $current == -* ]]; then
    _arbiter_offer -W "$(_arbiter_options "$help" | cut -d ' ' -f 1)" -- "$current"
  elif [[ -z $value ]]; then
    _arbiter_offer -W "$(_arbiter_commands "$help")" -- "$current"
  fi
}

# With nothing else to offer, file names.
complete -o default -F _arbiter arbiter arbiter-client arbiter-engine
