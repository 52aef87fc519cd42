#!/usr/bin/env bash
# The checks that debian_root.sh runs inside its roots. Never run it on a machine that you use.
set -euo pipefail
[[ $$ == 1 && -e /etc/dpkg/dpkg.cfg.d/scratch ]] || { echo "run debian_root.sh" && exit 2; }
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND"' ERR
set -E
mount -t devpts -o newinstance,ptmxmode=666 devpts /dev/pts
mount --bind /dev/pts/ptmx /dev/ptmx
cd /

passed() { echo "PASSED: $1"; }
as_feltline() { runuser -u feltline -- "$@"; }
fingerprint() {
  find /etc/feltline /etc/systemd /etc/group /var/lib/feltline -type f -exec sha256sum {} + | sort
  readlink /opt/feltline/current
}
refused() {
  local status=0
  "${@:2}" >/tmp/said 2>&1 || status=$?
  [[ $status != 0 ]] && grep -q -- "$1" /tmp/said
}

install_twice() {
  bash "$@"
  fingerprint >/tmp/before
  bash "$@"
  fingerprint | diff /tmp/before -
  [[ ! -e /opt/feltline/previous ]]
  passed "a second install of '${*:2}' changes nothing"
}

self_test() {
  for example in "$@"; do
    as_feltline feltline selftest "/opt/feltline/current/deploy/examples/$example.toml" \
      --simulate --http-port 0 >/tmp/said 2>&1 || { cat /tmp/said && false; }
    passed "the simulated self-test of $example"
  done
}

# `serve ROLE PAGE` runs a unit's own command as its user, until it has said that it is ready and then alive.
serve() {
  local command
  command=$(sed -n 's/^ExecStart=//p' "/etc/systemd/system/feltline-$1.service")
  # shellcheck disable=SC2086 # The command is split as systemd would.
  PAGE=http://localhost:8080$2 as_feltline python3 - $command <<'PYTHON'
import os, socket, subprocess, sys, urllib.request
systemd = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
systemd.bind("\0notify")
systemd.settimeout(60)
asked = {"NOTIFY_SOCKET": "@notify", "WATCHDOG_USEC": "3000000"}
service = subprocess.Popen(sys.argv[1:], env=os.environ | asked)
assert set(iter(lambda: systemd.recv(99), b"WATCHDOG=1")) == {b"READY=1"}
urllib.request.urlopen(os.environ["PAGE"])
service.terminate()
assert service.wait() == 0
PYTHON
  passed "the $1 unit's command starts, feeds the watchdog, serves the screen's page and stops"
}

online() {
  local install=/root/feltline/deploy/install.sh
  refused "name a role" $install
  refused "same ports" $install table hub
  refused "not a role" $install tabel
  install_twice $install table
  (cd /tmp && as_feltline /opt/feltline/current/bin/python -c 'import lgpio, cv2')
  [[ -n $(find /opt/feltline/current/lib -path '*/controller/__pycache__/station*') ]]
  self_test blackjack
  /root/feltline/deploy/bundle.sh /root/bundle "$(dpkg --print-architecture)"
}

upgrade_and_roll_back() {
  local first
  first=$(readlink /opt/feltline/current)
  fingerprint >/tmp/before
  echo "# The next release." >>"$1/deploy/lib/wheels.sh"
  cp /etc/feltline/table.toml /tmp/table.toml
  echo "[tabel]" >>/etc/feltline/table.toml
  refused "left as it was" bash "$1/deploy/install.sh"
  cat /tmp/table.toml >/etc/feltline/table.toml
  fingerprint | diff /tmp/before -
  passed "an upgrade that fails changes nothing"
  bash "$1/deploy/install.sh"
  [[ $(readlink /opt/feltline/current) != "$first" ]]
  /opt/feltline/current/deploy/rollback.sh
  fingerprint | diff /tmp/before -
  passed "an upgrade and a rollback keep the data"
}

offline() {
  local bundle="/root/the bundle"
  # A new network namespace has its loopback down, and a bare root has no `ip`.
  python3 -c 'import fcntl, socket, struct
fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 1))'
  install_twice "$bundle/deploy/install.sh" table screen
  systemd-analyze verify /etc/systemd/system/feltline-*.service 2>&1 | diff /dev/null -
  passed "systemd-analyze verify"
  self_test roulette-retrofit
  serve table /sign/table-7
  compgen -G '/var/lib/feltline/tables/table-7/journal.sqlite' >/dev/null
  upgrade_and_roll_back "$bundle"
  bash "$bundle/deploy/install.sh" hub screen --url 'http://localhost:8080/screen?name=bar'
  [[ $(systemctl is-enabled mosquitto feltline-{table,hub} | xargs) == "masked disabled enabled" ]]
  serve hub /screen?name=bar
  as_feltline chromium --version
}

"$1"
