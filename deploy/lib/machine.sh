# shellcheck shell=bash
# What this machine is, and how a script takes charge of it.

refuse() {
  echo "$1" >&2
  exit 2
}

debian_release() {
  sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

this_system() {
  echo "$(debian_release)-$(dpkg --print-architecture)"
}

make_scratch() {
  # Not /tmp, which trixie keeps in memory.
  scratch=$(mktemp --directory /var/tmp/feltline.XXXXXX)
  chmod 755 "$scratch"
  trap 'rm -rf "$scratch"' EXIT
}

take_charge() {
  ((EUID == 0)) || refuse "this changes the system: run it with sudo"
  exec 9>/run/feltline-install.lock
  flock --nonblock 9 || refuse "another install is running: wait for it"
  make_scratch
}

check_bundle() {
  (cd "$1" && sha256sum --check --quiet SHA256SUMS) ||
    refuse "the bundle in $1 is damaged or unfinished: copy it again"
  [[ $(<"$1/system") == "$(this_system)" ]] ||
    refuse "the bundle is for $(<"$1/system"), and this is $(this_system): make one for it"
}

# In raspi-config 0 means on. The login console would otherwise share the UART with a device.
enable_pi_interfaces() {
  if has_role table && command -v raspi-config >/dev/null; then
    raspi-config nonint do_i2c 0
    raspi-config nonint do_serial_hw 0
    raspi-config nonint do_serial_cons 1
  fi
}
