# shellcheck shell=bash
# What each job needs, as Debian and Ubuntu name it, and how to get it. Sourced by the scripts beside it.

packages_for() {
  case $1 in
    build)
      echo gcc libc6-dev meson ninja-build pkgconf gettext libxml2-utils \
        libglib2.0-dev libjson-glib-dev libxml2-dev libcairo2-dev libpango1.0-dev libgtk-4-dev libadwaita-1-dev \
        libprotobuf-c-dev protobuf-c-compiler libsundials-dev gobject-introspection libgirepository1.0-dev \
        libgtksourceview-5-dev adwaita-icon-theme librsvg2-common fonts-cantarell fonts-dejavu-core shared-mime-info
      ;;
    fuzz) echo clang libclang-rt-dev llvm ;;
    test) echo libglib-testing-0-dev libmpfr-dev poppler-utils locales jq ngspice g++ xvfb xauth xdotool openbox dbus python3-gi ;;
    lint) echo clang-format clang-tidy shellcheck mypy pyflakes3 desktop-file-utils appstream jq ;;
    deb) echo dpkg-dev ;;
    git) echo git xz-utils ;;
    flatpak) echo flatpak-builder ;;
  esac
}

# The same needs for any other distribution: commands, and pkg-config modules marked with a leading colon.
probes_for() {
  case $1 in
    build)
      echo cc meson ninja pkg-config msgfmt xmllint protoc-c g-ir-scanner :gobject-introspection-1.0 \
        :gio-2.0 :json-glib-1.0 :libxml-2.0 :libprotobuf-c :pangocairo :gtk4 :libadwaita-1 :gtksourceview-5
      ;;
    test) echo :glib-testing-0 :mpfr pdftotext localedef jq ngspice c++ xvfb-run xauth xdotool openbox dbus-run-session ;;
    fuzz) echo clang llvm-symbolizer ;;
    lint) echo clang-format clang-tidy shellcheck mypy pyflakes desktop-file-validate appstreamcli jq ;;
    deb) echo dpkg-deb dpkg-shlibdeps ;;
    git) echo git xz ;;
    flatpak) echo flatpak-builder ;;
  esac
}

install_with_apt() {
  local job package missing=() as_root=()

  for job; do
    for package in $(packages_for "$job"); do
      [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
        missing+=("$package")
    done
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing with apt-get: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi

  # One unreachable third-party source must not stop what the others can provide.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || echo "Some package lists are stale; going on." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" </dev/null >&2
}

list_what_is_missing() {
  local job probe missing=()

  for job; do
    for probe in $(probes_for "$job"); do
      case $probe in
        :*) pkg-config --exists "${probe#:}" 2>/dev/null || missing+=("the development files of ${probe#:}") ;;
        *) command -v "$probe" >/dev/null || missing+=("the program $probe") ;;
      esac
    done
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Install these with your package manager, then try again:" >&2
  printf '  %s\n' "${missing[@]}" >&2
  return 1
}

# need JOB...: makes sure that the machine has what those jobs need.
need() {
  if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    install_with_apt "$@"
  else
    list_what_is_missing "$@"
  fi
}
