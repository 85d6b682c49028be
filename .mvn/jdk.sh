# Finds a JDK 25 or later, and Maven, for ./parley and ./verify. It starts no Java to do so.

is_jdk() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  while IFS='="' read -r key _ version _; do
    if [ "$key" = JAVA_VERSION ]; then
      [ "${version%%[!0-9]*}" -ge 25 ] 2>/dev/null
      return
    fi
  done <"$1/release"
  return 1
}

# Sets $jdk, or exits with the way to get one. PARLEY_JDKS replaces the usual places.
find_jdk() {
  jdk=${JAVA_HOME:-}
  is_jdk "$jdk" && return
  places=${PARLEY_JDKS:-/usr/lib/jvm:/usr/lib64/jvm:/usr/java:/usr/local:/opt:/opt/java:/opt/homebrew/opt:/usr/local/opt:/Library/Java/JavaVirtualMachines:${HOME:-}/Library/Java/JavaVirtualMachines:${HOME:-}/.sdkman/candidates/java:${HOME:-}/.jdks:${HOME:-}/.asdf/installs/java:${HOME:-}/.local/share/mise/installs/java}:
  while [ -n "$places" ]; do
    for home in "${places%%:*}"/*; do
      for jdk in "$home" "$home/Contents/Home" "$home/libexec/openjdk.jdk/Contents/Home"; do
        is_jdk "$jdk" && return
      done
    done
    places=${places#*:}
  done
  jdk=$(command -v javac) && jdk=$(readlink -f "$jdk") && jdk=${jdk%/bin/javac} && is_jdk "$jdk" && return
  echo >&2 'error: Parley needs a JDK 25 or later, and found none.
  Install one, in any of these ways:
    sudo apt install openjdk-25-jdk     (Debian 13, Ubuntu 24.04 and later)
    brew install --cask temurin@25      (macOS)
    a download from https://adoptium.net/temurin/releases/?version=25
  If you have one in an unusual place, set JAVA_HOME to it.'
  exit 3
}

maven() {
  if ! command -v mvn >/dev/null; then
    echo "error: building Parley needs Maven (sudo apt install maven, or brew install maven)." >&2
    exit 3
  fi
  JAVA_HOME=$jdk MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow ${MAVEN_OPTS:-}" \
    mvn --batch-mode --no-transfer-progress -Dstyle.color=never --file "$root/pom.xml" "$@"
}
