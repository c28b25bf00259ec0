#!/usr/bin/env bash
# Adds the rest of a release to the archives in the working folder. Usage: finish.sh DOWNLOAD_URL TAG COMMIT
set -euo pipefail

sed -e "s|@URL@|$1|" -e "s|@TAG@|$2|" "$(dirname "$0")/install.sh" >install.sh
# By this the action knows whether the commit that a workflow pins is this release.
echo "$3" >COMMIT
sha256sum jev-* install.sh >SHA256SUMS
