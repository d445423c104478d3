#!/bin/sh
# Builds the Makefile's PLAYERNAME target, and leaves its name in .player for the adapter.
set -eu

# shellcheck disable=SC2016
name=$(make -s -f "$1" --eval 'player-name: ; @echo $(PLAYERNAME)' player-name | tail -n 1)
if [ -z "$name" ]; then
  # A Makefile that was rewritten: the player is what it links with the wrapper.
  name=$(make -pn -f "$1" 2> /dev/null | sed -n 's,^\([^ #%:.]*\):[^=]*[ /]wrapper\.\(o\|cpp\)\b.*,\1,p' | sort -u)
fi
if [ "$(echo "$name" | wc -w)" != 1 ]; then
  echo "$1 must set PLAYERNAME to the name of the program that plays"
  exit 1
fi

export CPLUS_INCLUDE_PATH=/usr/include/eigen3
make -s -B -f "$1" "$name"
if [ ! -x "$name" ]; then
  echo "make $name did not make a program called $name"
  exit 1
fi
echo "$name" > .player
