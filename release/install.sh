#!/bin/sh
# Installs a released jev, after checking its archive against the release's checksums.
#
# JEV_INSTALL_DIR is where it goes, by default ~/.local/bin. The copy that is attached to a release has that release's
# address and tag filled in below; JEV_RELEASE_URL and JEV_TAG take their place.
set -eu

url=${JEV_RELEASE_URL:-@URL@}
tag=${JEV_TAG:-@TAG@}
folder=${JEV_INSTALL_DIR:-$HOME/.local/bin}

fail() {
  echo "error: $1" >&2
  exit 1
}

case $url in http*) ;; *) fail "this copy names no release; take install.sh from one" ;; esac
program=jev
extension=tar.gz
case "$(uname -s) $(uname -m)" in
  "Linux x86_64") target=x86_64-unknown-linux-gnu ;;
  "Linux aarch64") target=aarch64-unknown-linux-gnu ;;
  "Darwin arm64") target=aarch64-apple-darwin ;;
  "Darwin x86_64") target=x86_64-apple-darwin ;;
  MINGW*x86_64 | MSYS*x86_64) target=x86_64-pc-windows-msvc program=jev.exe extension=zip ;;
  *) fail "there is no binary for $(uname -sm); build one with cargo install" ;;
esac
name=jev-$tag-$target
archive=$name.$extension

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for file in "$archive" SHA256SUMS; do
  curl --fail --silent --show-error --location --proto-redir =https --retry 3 --output "$scratch/$file" "$url/$file" ||
    fail "cannot download $file"
done

expected=$(awk -v file="$archive" '$2 == file { print $1 }' "$scratch/SHA256SUMS")
if command -v sha256sum >/dev/null; then
  actual=$(sha256sum <"$scratch/$archive")
else
  actual=$(shasum -a 256 <"$scratch/$archive")
fi
[ "${actual%% *}" = "$expected" ] || fail "$archive does not match its checksum, and was not installed"

if [ $extension = zip ]; then
  unzip -q "$scratch/$archive" -d "$scratch"
else
  tar -xzf "$scratch/$archive" -C "$scratch"
fi
mkdir -p "$folder"
# A rename replaces even a jev that is running, and only with one that starts here.
cp "$scratch/$name/$program" "$folder/.new-$program"
if ! "$folder/.new-$program" --version; then
  rm "$folder/.new-$program"
  fail "the binary does not run on this system; build one with cargo install"
fi
mv "$folder/.new-$program" "$folder/$program"
echo "installed in $folder"
case ":$PATH:" in *":$folder:"*) ;; *) echo "add that folder to your PATH" ;; esac
