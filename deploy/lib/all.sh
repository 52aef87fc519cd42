# shellcheck shell=bash
# Loads the installer's parts. The caller sets these first:
: "${deploy:?the deploy folder}" "${root?empty, or a folder that stands in for /}"
roles=()

# shellcheck source=deploy/lib/machine.sh
source "$deploy/lib/machine.sh"
# shellcheck source=deploy/lib/packages.sh
source "$deploy/lib/packages.sh"
# shellcheck source=deploy/lib/wheels.sh
source "$deploy/lib/wheels.sh"
# shellcheck source=deploy/lib/releases.sh
source "$deploy/lib/releases.sh"
# shellcheck source=deploy/lib/settings.sh
source "$deploy/lib/settings.sh"
# shellcheck source=deploy/lib/services.sh
source "$deploy/lib/services.sh"
