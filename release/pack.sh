#!/usr/bin/env bash
# Packs a binary, with the manual, into an archive in the working folder. Usage: pack.sh BINARY TAG TARGET
set -euo pipefail
root=$(dirname "$0")/..
name=jev-$2-$3

mkdir "$name"
cp -R "$1" "$root"/{README.md,CHANGELOG.md,LICENSE,completions,docs,examples,questions} "$name"
if [[ $3 == *windows* ]]; then 7z a "$name.zip" "$name"; else tar -czf "$name.tar.gz" "$name"; fi
rm -r "$name"
