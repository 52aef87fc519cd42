# shellcheck shell=bash disable=SC2154 # The variables are those of all.sh and its parts.
# Builds Feltline's wheel, and fetches those that it needs at the versions in constraints.txt.

# `gather_wheels FOLDER ARCHITECTURE`, for the system's Python.
gather_wheels() {
  local checkout=$deploy/.. machine=aarch64 extras=pi,firmware platforms=() wheel
  local pip=("$scratch/pip/bin/pip" --quiet --disable-pip-version-check)
  # A PC has no GPIO pins, and from Python 3.13 their library has no wheel for it.
  [[ $2 == arm64 ]] || machine=x86_64 extras=firmware
  # pip takes each tag as it is given. Bookworm has glibc 2.36.
  for tag in 2014 _2_{17..36}; do
    platforms+=(--platform "manylinux${tag}_$machine")
  done
  echo "Fetching Python packages ..."
  /usr/bin/python3 -m venv "$scratch/pip"
  "${pip[@]}" wheel --no-deps --wheel-dir "$scratch/built" "$checkout"
  wheel=$(echo "$scratch"/built/feltline-*.whl)
  "${pip[@]}" download --dest "$1" --only-binary :all: "${platforms[@]}" \
    --constraint "$checkout/constraints.txt" "${wheel}[$extras]"
}
