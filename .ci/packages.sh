# shellcheck shell=bash disable=SC2034
# The Debian packages that Hanji needs. Of A|B, the first that the system offers is taken.

build_packages=(
    g++ cmake ninja-build ccache pkg-config
    'libboost1.81-dev|libboost-dev' libprotobuf-dev protobuf-compiler libncurses-dev libsqlite3-dev
    libutf8proc-dev libcli11-dev libspdlog-dev libfmt-dev libexpected-dev libxxhash-dev libzstd-dev
    libssl-dev 'libboost-json1.81-dev|libboost-json-dev' zlib1g-dev libpng-dev libgif-dev
    libfreetype-dev libfontconfig-dev fonts-dejavu-core libicu-dev libcmark-dev libgraphviz-dev libssh-dev
    libharfbuzz-dev 'libboost-url1.81-dev|libboost-url-dev'
    libansilove-dev figlet libpq-dev
)
database_packages=(postgresql)
test_packages=(
    'libboost-test1.81-dev|libboost-test-dev' librapidcheck-dev tmux ncurses-term python3-protobuf openssl
    openssh-client chromium "${database_packages[@]}"
)
package_packages=(dpkg-dev file)
sanitizer_packages=(clang-19 libclang-rt-19-dev llvm-19)
peer_packages=(redis-server redis-tools libopencv-imgproc-dev)
lint_packages=(clang-format-19 clang-tidy-22 shellcheck flake8 mypy)

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

is_offered() {
    [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) =~ Candidate:\ [0-9] ]]
}

is_satisfied() {
    local first=${1%%|*} last=${1##*|}
    is_installed "$first" || { is_installed "$last" && ! is_offered "$first"; }
}

install_packages() {
    # Elsewhere, CMake names what is missing.
    command -v dpkg-query >/dev/null || return 0
    local wanted missing=() chosen=() as_root=()
    for wanted in "$@"; do
        is_satisfied "$wanted" || missing+=("$wanted")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "dev: installing ${missing[*]}" >&2
    if ((EUID != 0)); then
        command -v sudo >/dev/null || { echo "dev: there is no sudo; install them as root" >&2 && return 1; }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2 </dev/null
    for wanted in "${missing[@]}"; do
        if is_offered "${wanted%%|*}"; then chosen+=("${wanted%%|*}"); else chosen+=("${wanted##*|}"); fi
    done
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${chosen[@]}" >&2 </dev/null
}
