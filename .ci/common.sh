# What the scripts in this folder share.
# shellcheck shell=bash

# Shows a command, and runs it.
step() {
  printf '\n== %s\n' "$*"
  "$@"
}

fail() {
  echo "error: $*" >&2
  exit 1
}

# Stops unless the program is there. The second argument says how to get it.
require() {
  command -v "$1" >/dev/null || fail "$1 is not on PATH; $2"
}

# Installs those of these Debian packages that are missing.
install_packages() {
  local missing=()
  for package in "$@"; do
    dpkg -s "$package" >/dev/null 2>&1 || missing+=("$package")
  done
  if ((${#missing[@]})); then
    step apt-get update -qq
    step env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  fi
}

# Installs conda-forge's packages in a folder, unless that is there.
install_from_conda() {
  local folder=$1
  shift
  [[ ! -d $folder ]] || return 0
  require micromamba "see https://mamba.readthedocs.io"
  step micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@"
}

# Runs a command in a network namespace of its own, which has only loopback.
in_namespace() {
  unshare --net sh -c 'ip link set lo up && exec "$@"' sh "$@"
}

# Stops unless a file has this text.
expect() {
  grep --quiet --fixed-strings -- "$2" "$1" || fail "$1 does not say \"$2\": $(cat "$1")"
}

# Waits for a line that starts with this text in a file that is being written, and prints the rest.
read_after() {
  for _ in {1..600}; do
    sed --quiet "s/^$2//p" "$1" | grep . && return
    sleep 0.1
  done
  fail "$1 has no line \"$2\": $(cat "$1")"
}
