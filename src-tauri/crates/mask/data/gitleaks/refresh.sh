#!/bin/sh
# Takes the rules and the licence of another release of gitleaks, such as: refresh.sh 8.30.1
# Afterwards `cargo test -p sightline-mask` says whether every rule still compiles.
set -eu
version=${1:?give a version of gitleaks}
cd "$(dirname "$0")"
release=https://raw.githubusercontent.com/gitleaks/gitleaks/v$version
curl --fail --silent --show-error --remote-name-all "$release/config/gitleaks.toml" "$release/LICENSE"
source=$(sed "s/\"version\": \".*\"/\"version\": \"$version\"/" source.json)
echo "$source" >source.json
