#!/usr/bin/env bash
# Installs Feltline in new Debian roots, and checks it there. It takes minutes, so CI leaves it out.
#   sudo tests/deploy/debian_root.sh FOLDER [bookworm | trixie]
# FOLDER keeps the bare root for the next run. It checks what is committed, from this machine's mirror.
# It needs the packages debootstrap, systemd-container, iproute2, procps, curl and jq.
set -euo pipefail
folder=$(realpath --canonicalize-missing "${1:?name a scratch folder}")
suite=${2:-bookworm}
here=$(dirname "$(realpath "$0")")
bare=$folder/$suite-bare
# Mounts and processes end with the namespaces.
isolated=(unshare --mount --pid --uts --ipc --fork --kill-child --mount-proc)

# `new_root NAME`, which is its host name too.
new_root() {
  local root=$folder/$1
  rm -rf --one-file-system "$root"
  cp -a "$bare" "$root"
  echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/scratch"
  echo "$1" >"$root/etc/hostname"
  echo "127.0.0.1 localhost" >"$root/etc/hosts"
}

if [[ ! -d $bare ]]; then
  # shellcheck disable=SC2016 # It is apt's variable.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  mkdir -p "$folder"
  unshare --mount debootstrap --variant=minbase \
    --include=systemd,systemd-sysv,udev,dbus,ca-certificates,python3 "$suite" "$bare.new" "$mirror"
  mv "$bare.new" "$bare"
fi

new_root online
online=$folder/online
# This root shares the machine's network, so services must not start as they are installed.
printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$online/usr/sbin/policy-rc.d"
cp /etc/ssl/certs/ca-certificates.crt "$online/etc/ssl/certs/host.crt"
git -C "$here/../.." archive --prefix=root/feltline/ HEAD | tar -x -C "$online"
cp "$here/in_root.sh" "$online/root/"
env -i PATH=/usr/sbin:/usr/bin:/usr/local/bin HOME=/root LANG=C.UTF-8 \
  PIP_CERT=/etc/ssl/certs/host.crt "${isolated[@]}" --root="$online" bash /root/in_root.sh

for machine in feltline-hub table-7; do
  new_root $machine
  # Each takes an id of its own at boot, and has no name server.
  truncate --size 0 "$folder/$machine"/etc/{machine-id,resolv.conf}
  cp -a "$online/root/bundle" "$folder/$machine/root/the bundle"
done
unified=$(findmnt --types cgroup2 --first-only --noheadings --output TARGET)
cgroups=$(mktemp --directory "$unified$(sed -n 's/^0:://p' /proc/self/cgroup)/feltline.XXXXXX")
trap 'find "$cgroups" -type d -delete' EXIT
"${isolated[@]}" "$here/booted.sh" "$folder" "$cgroups"
echo "All passed on $suite."
