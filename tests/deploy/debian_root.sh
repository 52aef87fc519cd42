#!/usr/bin/env bash
# Installs Feltline in a new Debian root, and checks it there. It takes minutes, so CI leaves it out.
#   sudo tests/deploy/debian_root.sh FOLDER [bookworm | trixie]
# FOLDER keeps the bare root for the next run. It checks what is committed, from this machine's mirror.
set -euo pipefail
folder=$(realpath --canonicalize-missing "${1:?name a scratch folder}")
suite=${2:-bookworm}
here=$(dirname "$(realpath "$0")")
bare=$folder/$suite-bare

# Mounts and processes end with the namespaces. `inside ROOT online | offline`.
inside() {
  local namespaces=(--mount --pid --uts --ipc --fork --kill-child)
  [[ $2 == online ]] || namespaces+=(--net)
  cp "$here/in_root.sh" "$1/root/"
  env -i PATH=/usr/sbin:/usr/bin:/usr/local/bin HOME=/root LANG=C.UTF-8 \
    PIP_CERT=/etc/ssl/certs/host.crt unshare "${namespaces[@]}" \
    --root="$1" --mount-proc bash /root/in_root.sh "$2"
}

new_root() {
  rm -rf --one-file-system "$1"
  cp -a "$bare" "$1"
  # Services must not start as they are installed.
  printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$1/usr/sbin/policy-rc.d"
  cp /etc/ssl/certs/ca-certificates.crt "$1/etc/ssl/certs/host.crt"
  echo force-unsafe-io >"$1/etc/dpkg/dpkg.cfg.d/scratch"
  echo table-7 >"$1/etc/hostname"
  echo "127.0.0.1 localhost" >"$1/etc/hosts"
}

if [[ ! -d $bare ]]; then
  # shellcheck disable=SC2016 # It is apt's variable.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  mkdir -p "$folder"
  unshare --mount debootstrap --variant=minbase \
    --include=systemd,systemd-sysv,udev,dbus,ca-certificates,python3 "$suite" "$bare.new" "$mirror"
  mv "$bare.new" "$bare"
fi

online=$folder/$suite-online
new_root "$online"
git -C "$here/../.." archive --prefix=root/feltline/ HEAD | tar -x -C "$online"
inside "$online" online

offline=$folder/$suite-offline
new_root "$offline"
mv "$online/root/bundle" "$offline/root/the bundle"
inside "$offline" offline
echo "All passed on $suite."
