#!/usr/bin/env bash
# Shows one page on the whole screen. `kiosk.sh FILE PROFILE`: FILE holds the page's address.
# An address that ends in /sign is a table's own sign, whatever id the table has.
set -euo pipefail

address=$(grep -om1 'https\?://[^[:space:]]*' "$1") || {
  echo "$1 holds no address: write one, such as http://localhost:8080/sign"
  exit 2
}
profile=$2

fetch() {
  curl --silent --fail --globoff --max-time 5 "$1"
}

# Prints the page to show, or fails while its server does not answer.
find_page() {
  local state id
  if [[ $address == */sign ]]; then
    state=$(fetch "${address%/sign}/api/state") &&
      id=$(jq --exit-status --raw-output .table <<<"$state") && echo "$address/$id"
  else
    fetch "$address" >/dev/null && echo "$address"
  fi
}

# A page that has loaded reconnects by itself, but the browser's error page might stay all night.
echo "Waiting for $address"
until page=$(find_page); do
  sleep 1
done

# The login session takes the browser out of the unit, so systemd ends only this script.
trap 'kill $! 2>/dev/null && wait || true' EXIT

# A pulled plug leaves the profile locked.
rm -f "$profile"/Singleton*
cage -s -- chromium --ozone-platform=wayland --kiosk --user-data-dir="$profile" \
  --no-first-run --noerrdialogs --hide-crash-restore-bubble --password-store=basic \
  --disable-features=Translate --disable-background-networking --disable-component-update \
  --disk-cache-size=16000000 "$page" >&2 &

# systemd starts this again when it ends: if the browser dies, or the hub gives the table another id.
while sleep 2 && kill -0 $! 2>/dev/null; do
  if latest=$(find_page) && [[ $latest != "$page" ]]; then
    break
  fi
done
