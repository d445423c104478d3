#!/bin/sh
# Builds the Makefile's PLAYERNAME target, and leaves its name in .player for the adapter.
set -eu
makefile=$1
shift

value_of() {
  make -s -f "$makefile" --eval "print-value: ; @echo \$($1)" print-value | tail -n 1
}

name=$(value_of PLAYERNAME)
if [ -z "$name" ]; then
  # In a Makefile that was rewritten, the player is what is linked with the wrapper.
  name=$(make -pn -f "$makefile" 2> /dev/null |
    sed -nE 's,^([^ #%:.]+):[^=]*[ /]wrapper\.(o|cpp)\b.*,\1,p' | sort -u)
fi
if [ "$(echo "$name" | wc -w)" != 1 ]; then
  echo "$makefile must set PLAYERNAME to the name of the program that plays"
  exit 1
fi

# A Makefile may name the compiler of its author's machine, such as g++-7 or clang++.
for variable in CC CXX; do
  command=$(value_of $variable)
  compiler=${command%% *}
  command -v "$compiler" > /dev/null || set -- "$@" "$variable=g++${command#"$compiler"}"
done

export CPLUS_INCLUDE_PATH=/usr/include/eigen3
make -s -B -f "$makefile" "$@" "$name"
if [ ! -x "$name" ]; then
  echo "make $name did not make a program called $name"
  exit 1
fi
echo "$name" > .player
