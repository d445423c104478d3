#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image. docs/grading.md explains it.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
root=${AUTOGRADER_ROOT:-}
cd "$root/autograder/source"

apt-get update
# Arbiter's package is built for Debian 12, and Gradescope's images are Ubuntu. debian.list names
# the archive that the package's libraries and compiler come from.
release=()
if [[ -e debian.list ]]; then
  apt-get install -y debian-archive-keyring
  cp "$root/usr/share/keyrings/debian-archive-keyring.gpg" "$root/etc/apt/trusted.gpg.d/"
  cp debian.list "$root/etc/apt/sources.list.d/"
  apt-get update
  release=(--target-release bookworm)
fi
# Add what the students' programs need, such as default-jdk-headless or python3-numpy.
apt-get install -y --no-install-recommends "${release[@]}" ./arbiter_*.deb python3

# This grades an empty folder, so that a mistake in the rubric stops the build of the image, and
# not a student's first submission.
arbiter grade "$(mktemp -d)" --rubric rubric.toml --results /dev/null --trusted
