# shellcheck shell=bash
# Boots Debian roots under systemd-nspawn, with a cable between two of them and no other network.
# The caller has mount and process namespaces of its own, in which all of this ends with it.
: "${folder:?the folder that holds the roots}" "${cgroups:?a control group to keep them under}"

# `eventually COMMAND...`
eventually() {
  local deadline=$((SECONDS + 120))
  until "$@" &>/dev/null; do
    ((SECONDS < deadline)) || { "$@"; return; }
    sleep 1
  done
}

lay_cable() {
  mount -t tmpfs tmpfs /run
  ip netns add "$1"
  ip netns add "$2"
  ip -n "$1" link add eth0 type veth peer eth0 netns "$2"
  local last=2
  for machine; do
    ip -n "$machine" address add "192.168.8.$((last++))/24" dev eth0
    ip -n "$machine" link set eth0 up
    ip -n "$machine" link set lo up
  done
}

init_of() {
  pgrep --parent "$(<"/run/$1.pid")" --exact systemd
}

# `on MACHINE COMMAND...`
on() {
  local init
  init=$(init_of "$1") &&
    nsenter --all --target "$init" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 "${@:2}"
}

boot() {
  local group
  group=$(mktemp --directory "$cgroups/$1.XXXXXX")
  (
    echo $BASHPID >"$group/cgroup.procs"
    SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=yes exec systemd-nspawn --boot --quiet --console=pipe \
      --directory="$folder/$1" --network-namespace-path="/run/netns/$1" \
      --keep-unit --register=no --link-journal=no --resolv-conf=off </dev/null
  ) &
  echo $! >"/run/$1.pid"
  eventually on "$1" systemctl is-active multi-user.target
}

pull_plug() {
  kill -KILL "$(init_of "$1")"
  wait "$(<"/run/$1.pid")" || true
}
