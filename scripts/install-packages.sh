#!/usr/bin/env bash
# install-packages.sh PACKAGE...
#
# Installs those of the Debian packages that are missing, and says so first.
set -euo pipefail

if ! command -v dpkg-query >/dev/null; then
  echo "This is not Debian, so nothing is installed. The equivalents of these are needed: $*" >&2
  exit 0
fi

missing=()
for package in "$@"; do
  status=$(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null || true)
  grep -qx installed <<<"$status" || missing+=("$package")
done
((${#missing[@]})) || exit 0

as_root=()
((EUID == 0)) || as_root=(sudo)
echo "Installing the missing packages with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get)
"${apt[@]}" update

# LLVM 22 comes with Debian 12's security updates, which debootstrap leaves out.
# shellcheck disable=SC2016 # These are apt's own variables.
mirror_of() { apt-get indextargets --format '$(REPO_URI)' "Codename: $1" | sed -n '1s,/$,,p'; }
if [[ -n $(mirror_of bookworm) && -z $(mirror_of bookworm-security) ]]; then
  sources=$(mktemp --suffix=.list)
  trap 'rm -f "$sources"' EXIT
  line="deb $(mirror_of bookworm)-security bookworm-security main"
  echo "Using this source too, for this installation only: $line" >&2
  { echo "$line" && cat /etc/apt/sources.list 2>/dev/null; } >"$sources" || true
  apt+=(--option "Dir::Etc::SourceList=$sources")
  "${apt[@]}" update
fi
"${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
