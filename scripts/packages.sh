# shellcheck shell=bash
# Installing what the other scripts need. Source this.

# shellcheck disable=SC2034 # for those who source this
build_packages=(g++ cmake ninja-build ccache libembree-dev libtbb-dev libxsimd-dev libcli11-dev nlohmann-json3-dev
  libtinygltf-dev libpng-dev libgeos-dev libmeshoptimizer-dev libdraco-dev libdxflib-dev libassimp-dev
  librecast-dev libgtest-dev libgmock-dev libbullet-dev python3 pkg-config)
# shellcheck disable=SC2034
binding_packages=(python3-dev pybind11-dev python3-numpy python3-pytest mono-mcs mono-runtime)
# Debian builds Zoltan with Open MPI.
# shellcheck disable=SC2034
mpi_packages=(libopenmpi-dev openmpi-bin libtrilinos-zoltan-dev)
# llvm has the symbolizer, without which a report gives no lines.
# shellcheck disable=SC2034
sanitizer_packages=(clang libclang-rt-dev llvm)

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "There is no sudo here. Run this as root, then try again: $*" >&2
    return 1
  fi
}

in_ci() { [[ ${CI:-} == true ]]; }

apt_options=(-qq -o DPkg::Lock::Timeout=300 --no-install-recommends)

# apt_get COMMAND PACKAGE...
apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get "${apt_options[@]}" "$@" >&2
}

# need_packages PACKAGE...
need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so these are assumed to be installed: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root sh -c "apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install ${apt_options[*]} ${missing[*]}" >&2
}

# need_program PROGRAM PACKAGE   Leaves alone one that was installed some other way.
need_program() {
  command -v "$1" >/dev/null || need_packages "$2"
}

need_node() {
  need_program npm npm
  need_program node nodejs
}

# need_node_tools FOLDER   What its package-lock.json lists.
need_node_tools() {
  need_node
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed" && return
  (cd "$1" && npm ci --ignore-scripts --prefer-offline --loglevel=error && cp package-lock.json node_modules/.installed) >&2
}

# need_conda PREFIX PACKAGE...   Fails, with a note, where there is no micromamba.
need_conda() {
  local prefix=$1
  shift
  [[ -f $prefix/.packages && $(<"$prefix/.packages") == "$*" ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "micromamba is needed to install $* from conda-forge" >&2
    return 1
  fi
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2 && echo "$*" >"$prefix/.packages"
}

# need_python_tools PREFIX   What Debian lacks or has too old: the wheel's builder and the linters.
need_python_tools() {
  need_conda "$1" python=3.11 pip scikit-build-core pybind11 numpy pytest mypy ruff
}

# need_dotnet PREFIX   Puts it on the path, set to use no network and leave no servers running.
need_dotnet() {
  need_conda "$1" dotnet-sdk=8
  export DOTNET_ROOT=$1/lib/dotnet PATH=$1/lib/dotnet:$PATH DOTNET_CLI_HOME=$1/home DOTNET_NOLOGO=1
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true DOTNET_GENERATE_ASPNET_CERTIFICATE=false
  export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
}

# need_arm64_sysroot FOLDER PACKAGE...   Unpacks them there, and leaves the machine's own architectures alone.
need_arm64_sysroot() {
  local folder=$1
  shift
  [[ -f $folder/.packages && $(<"$folder/.packages") == "$*" ]] && return
  rm -rf "$folder"
  mkdir -p "$folder/apt/lists/partial"
  touch "$folder/apt/status"
  local deb apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache="$folder/apt"
    -o Dir::State="$folder/apt" -o Dir::State::status="$folder/apt/status" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update >&2
  (cd "$folder/apt" && "${apt[@]}" download "$@") >&2
  for deb in "$folder"/apt/*.deb; do dpkg-deb --extract "$deb" "$folder"; done
  rm -rf "$folder/apt"
  echo "$*" >"$folder/.packages"
}
