#!/bin/sh
# Installs Vigil from the unpacked archive, under PREFIX: ~/.local, or /usr/local for root.
#   ./install.sh            install or upgrade
#   ./install.sh --remove   remove it; your checklist, settings and history stay
set -eu

source=$(dirname "$(readlink -f "$0")")
if [ "$(id -u)" = 0 ]; then : "${PREFIX:=/usr/local}"; else : "${PREFIX:=$HOME/.local}"; fi
prefix=$(readlink -m "$PREFIX")
folder=$prefix/lib/vigil
command=$prefix/bin/vigil
launcher=$prefix/share/applications/vigil.desktop
icon=$prefix/share/icons/hicolor/256x256/apps/vigil.png

case "$*" in
  '') ;;
  --remove) rm -rf "$folder" "$command" "$launcher" "$icon"; echo "Vigil is removed from $prefix."; exit ;;
  *) echo "Usage: [PREFIX=folder] $0 [--remove]" >&2; exit 2 ;;
esac

mkdir -p "$prefix/lib" "${command%/*}" "${launcher%/*}" "${icon%/*}"
rm -rf "$folder.new"
cp -R "$source" "$folder.new"
rm -rf "$folder"
mv "$folder.new" "$folder"
# Where user namespaces are restricted, as on Ubuntu 24.04, Chromium's sandbox needs this helper.
if [ "$(id -u)" = 0 ]; then chmod 4755 "$folder/chrome-sandbox"; fi

ln -sf "$folder/resources/bin/vigil" "$command"
cp "$folder/resources/vigil.png" "$icon"
# The desktop's PATH may lack the prefix. The path is escaped as a quoted word, and again as a value of the file.
quoted=$(printf '%s' "$command" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{ grep -v '^Exec=' "$folder/resources/vigil.desktop"; printf 'Exec="%s" app --window\n' "$quoted"; } >"$launcher"

echo "Vigil is installed in $folder."
case ":$PATH:" in
  *":$prefix/bin:"*) ;;
  *) echo "To use the vigil command, add $prefix/bin to your PATH." ;;
esac
