#!/usr/bin/env bash
# Makes a folder from which every role installs with no network. It changes nothing else.
set -euo pipefail
umask 022
deploy=$(dirname "$(realpath "$0")")
root=
# shellcheck source=deploy/lib/all.sh
source "$deploy/lib/all.sh"

architecture=${2:-arm64}
[[ $# == [12] && $1 != -* && $architecture =~ ^(arm64|amd64)$ ]] ||
  refuse "usage: $0 NEW-FOLDER [arm64 | amd64]"
[[ ! -e $1 ]] || refuse "$1 is there already: name a new folder"
[[ $(debian_release) =~ ^(bookworm|trixie)$ ]] ||
  refuse "make the bundle on Raspberry Pi OS or Debian, of the release that the Pis run"
bundle=$(realpath --canonicalize-missing "$1")
make_scratch

gather_wheels "$bundle/wheels" "$architecture"
gather_packages "$bundle/debs" "$architecture"
cp -r "$deploy" "$bundle/deploy"
echo "$(debian_release)-$architecture" >"$bundle/system"
(cd "$bundle" && find wheels debs system -type f -exec sha256sum {} + >SHA256SUMS)
echo "Copy $bundle to each Pi, and there run: sudo bash $(basename "$bundle")/deploy/install.sh ROLE"
