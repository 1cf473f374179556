# shellcheck shell=bash
# Finds the tools that the scripts need, installs those that are missing, and puts them on PATH.
# Source it from the top of the checkout.

# Outside the checkout, so that a second checkout installs nothing.
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/penney-arcade
CONDA_RUST=$CACHE/toolchain
WASM_TARGET=wasm32-unknown-unknown
RUST_VERSION=1.96.0
TRUNK_VERSION=0.21.14
# Trunk.toml asks for the same.
BINARYEN_VERSION=121
WASM_SPLIT_VERSION=0.2.4
NODE_VERSION=20
PYTHON_VERSION=3.11
WEBKIT_PACKAGES=(webkit2gtk-driver xvfb xauth dbus-x11 fonts-dejavu-core)

CARGO_FOLDER=${CARGO_HOME:-$HOME/.cargo}
PATH=$PATH:$CARGO_FOLDER/bin

# A panic names its source file, which would publish the builder's own folders. Cargo adds these
# flags to those in .cargo/config.toml, and splits them at spaces, which no folder here may then have.
for folder in "$CARGO_FOLDER/registry/src" "${RUSTUP_HOME:-$HOME/.rustup}" "$CONDA_RUST"; do
  [[ $folder == *[[:space:]]* ]] || remaps+=("--remap-path-prefix=$folder=")
done
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=${remaps[*]:-}

say() { printf '\n==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

version_of() { "$1" --version 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)*' | head -n 1; }

# at_least VERSION COMMAND: is the command installed, in that version or a later one?
at_least() {
  local found
  found=$(version_of "$2") || return 1
  printf '%s\n' "$1" "$found" | sort -C -V
}

# conda_install FOLDER PACKAGE…: fills the folder unless that was done before, and puts it on PATH.
conda_install() {
  local folder=$1
  shift
  if [[ ! -s $folder/conda-meta/history ]]; then
    has micromamba || die "please install $*, or micromamba so that this script can."
    say "Installing $* from conda-forge"
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
  fi
  PATH=$folder/bin:$PATH
}

is_debian() { grep -qsx ID=debian /etc/os-release; }

# Fails where apt is missing, lacks the package, or would need a password that nobody can type.
apt_install() {
  local apt=(apt-get)
  has apt-get || return 1
  ((EUID == 0)) || apt=(sudo apt-get)
  say "Installing $* with apt"
  "${apt[@]}" update -qq && DEBIAN_FRONTEND=noninteractive "${apt[@]}" install -qq --yes --no-install-recommends "$@"
}

minimum_rust() { sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml; }

bindgen_version() { sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock; }

rust_builds_wasm() {
  at_least "$(minimum_rust)" rustc || return 1
  [[ -d $(rustc --print target-libdir --target $WASM_TARGET) ]] ||
    { has rustup && rustup target add $WASM_TARGET; }
}

need_rust() {
  if [[ ! -x $CONDA_RUST/bin/cargo ]]; then
    rust_builds_wasm && return
    has micromamba || die "this needs Rust $(minimum_rust) or later with the $WASM_TARGET target." \
      "Install rustup (https://rustup.rs) or run 'rustup update'; or install micromamba."
  fi
  conda_install "$CONDA_RUST" rust=$RUST_VERSION rust-std-$WASM_TARGET=$RUST_VERSION
}

# Where Cargo builds, which its settings may have moved.
target_dir() {
  cargo metadata --format-version 1 --no-deps | sed 's/.*"target_directory":"\([^"]*\)".*/\1/'
}

# cargo_install FOLDER ARGUMENT…: builds a tool as quickly as it can be built, and only with the
# time that the site's own build leaves over.
cargo_install() {
  local root=$1
  shift
  CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false CARGO_PROFILE_DEV_PANIC=abort \
    CARGO_PROFILE_DEV_INCREMENTAL=false nice cargo install --quiet --debug --root "$root" "$@"
}

# Some networks reach only package registries.
can_download() { curl --head --fail --location --max-time 5 --silent --output /dev/null "$1"; }

download_trunk() {
  local host
  host=$(rustc --print host-tuple)
  local archive=https://github.com/trunk-rs/trunk/releases/download/v$TRUNK_VERSION/trunk-$host.tar.gz
  can_download "$archive" && mkdir -p "$1" || return 1
  say "Downloading Trunk $TRUNK_VERSION"
  curl --fail --location --silent --show-error "$archive" | tar -xz -C "$1" || return 1
  # It may have been built for a newer C library than this system's.
  at_least $TRUNK_VERSION "$1/trunk" || { rm "$1/trunk" && false; }
}

need_trunk() {
  local root=$CACHE/trunk-$TRUNK_VERSION version=$TRUNK_VERSION
  PATH=$root/bin:$PATH
  at_least $TRUNK_VERSION trunk && return
  if has micromamba; then
    conda_install "$root" trunk=$TRUNK_VERSION
  elif ! download_trunk "$root/bin"; then
    # GCC 16 cannot build the older Trunk, and an older Rust cannot build the newer.
    at_least 1.96.1 rustc && version=0.22.1
    say "Building Trunk $version (a few minutes, once)"
    cargo_install "$root" trunk --version $version --locked
  fi
}

# Puts first on PATH the tools that Trunk or these scripts have fetched, where any has.
find_wasm_tools() {
  local cache folder
  for cache in "${XDG_CACHE_HOME:-$HOME/.cache}/trunk" "$HOME/Library/Caches/dev.trunkrs.trunk" \
    "${LOCALAPPDATA:-$HOME/AppData/Local}/trunkrs/trunk/cache" "$CACHE"; do
    for folder in "$cache/wasm-bindgen-$(bindgen_version)"{,/bin} "$cache"/wasm-opt-{,version_}$BINARYEN_VERSION/bin; do
      # On Windows, this rids the path of the colon after its drive.
      [[ ! -d $folder ]] || PATH=$(cd "$folder" && pwd):$PATH
    done
  done
}

# Trunk downloads its two helpers for itself in seconds, if it can.
trunk_can_download() {
  can_download "https://github.com/WebAssembly/binaryen/releases/tag/version_$BINARYEN_VERSION"
}

need_wasm_opt() {
  if at_least $BINARYEN_VERSION wasm-opt; then
    TRUNK_TOOLS_WASM_OPT=version_$(version_of wasm-opt)
    export TRUNK_TOOLS_WASM_OPT
  elif ! trunk_can_download; then
    conda_install "$CACHE/wasm-opt-$BINARYEN_VERSION" binaryen=$BINARYEN_VERSION
  fi
}

# The command must match the library exactly.
has_bindgen() { [[ $(version_of wasm-bindgen) == "$(bindgen_version)" ]]; }

need_bindgen() {
  find_wasm_tools
  has_bindgen && return
  say "Building wasm-bindgen $(bindgen_version) (a minute or two, once)"
  # Its default features bring a TLS library, which this one command never uses.
  cargo_install "$CACHE/wasm-bindgen-$(bindgen_version)" wasm-bindgen-cli \
    --version "$(bindgen_version)" --bin wasm-bindgen --no-default-features
  find_wasm_tools
}

need_splitter() {
  local root=$CACHE/wasm-split-$WASM_SPLIT_VERSION
  PATH=$root/bin:$PATH
  [[ ! -x $root/bin/wasm-split-cli ]] || return 0
  say "Building wasm-split-cli (a minute, once)"
  cargo_install "$root" wasm_split_cli_support --version $WASM_SPLIT_VERSION --features build-binary
}

# All that a development build needs.
need_dev_tools() {
  need_rust
  need_trunk
  find_wasm_tools
  has_bindgen || trunk_can_download || need_bindgen
}

# A release ends in a long link on one core, so it is begun early, and other work fills the rest.
# Trunk runs the same builds again, and reports any failure.
begin_release_build() {
  need_rust
  [[ -z $(jobs -p) ]] || return 0
  cargo fetch --locked --quiet
  trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
  cargo build --quiet --target $WASM_TARGET --bin app --features ui --profile page 2>/dev/null &
  nice cargo build --quiet --target $WASM_TARGET --bin worker --features browser --release 2>/dev/null &
}

need_build_tools() {
  begin_release_build
  need_dev_tools
  need_wasm_opt
  need_splitter
  find_wasm_tools
  say "Building the site"
  wait
  trap - EXIT
}

need_linters() {
  { cargo fmt --version && cargo clippy --version; } &>/dev/null || rustup component add rustfmt clippy
  # micromamba comes before apt because it needs no password.
  has shellcheck || { ! has micromamba && apt_install shellcheck; } ||
    conda_install "$CACHE/shellcheck" shellcheck
}

need_node_packages() {
  local lock=tests/browser/package-lock.json installed=tests/browser/node_modules/.installed-lock
  { at_least $NODE_VERSION node && has npm; } || conda_install "$CACHE/node" "nodejs>=$NODE_VERSION"
  if ! cmp -s $lock $installed; then
    say "Installing the browser tests' packages"
    npm ci --prefix tests/browser --no-audit --no-fund
    cp $lock $installed
  fi
  PATH=$PWD/tests/browser/node_modules/.bin:$PATH
}

# need_browser COMMAND PLAYWRIGHT_NAME: Debian's package where there is one (Ubuntu has only
# snaps), or else Playwright's own build. playwright.config.js chooses in the same order.
need_browser() {
  has "$1" && return
  is_debian && apt_install "$1" && return
  playwright install ${CI:+--with-deps} "$2"
}

# WebKit is large, so only CI installs it unasked. playwright.config.js looks for the same commands.
want_webkit() {
  has WebKitWebDriver && has Xvfb && return
  if [[ -n ${CI:-} ]] && is_debian; then
    apt_install "${WEBKIT_PACKAGES[@]}"
  else
    say "Skipping the journeys in WebKit. On Debian they need: ${WEBKIT_PACKAGES[*]}"
  fi
}

need_test_browsers() {
  need_browser chromium-headless-shell chromium-headless-shell
  need_browser firefox-esr firefox
  want_webkit
}

# The Python packages that scripts/bench measures the site against.
need_peers() {
  local wanted=benches/requirements.txt peers=$CACHE/peers
  if ! cmp -s $wanted "$peers/requirements.txt"; then
    { at_least $PYTHON_VERSION python3 && python3 -c 'import ensurepip' 2>/dev/null; } ||
      conda_install "$CACHE/python" python=$PYTHON_VERSION
    say "Installing stormpy and icepool"
    python3 -m venv --clear "$peers"
    "$peers/bin/pip" install --quiet --disable-pip-version-check --requirement $wanted
    cp $wanted "$peers"
  fi
  PATH=$peers/bin:$PATH
}
