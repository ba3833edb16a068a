# Functions that install what Same Deal needs, and say so. Each does nothing if it is there.
# The caller sets $root to the checkout. Written for the bash 3.2 that macOS ships.

export PATH="$root/.venv/bin:$PATH:$root/.tools/conda/bin:/usr/sbin"

say() { echo "samedeal: $*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

as_root() {
  say "running: $*"
  if [ "$(id -u)" = 0 ]; then "$@" >&2; else sudo "$@" >&2; fi
}

apt_install() {
  have apt-get && as_root apt-get update -qq && apt_install_listed "$@"
}

apt_install_listed() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

brew_install() {
  have brew && say "running: brew install $*" && brew install "$@" >&2
}

conda_install() {
  local conda verb=create
  [ -d "$root/.tools/conda/conda-meta" ] && verb=install
  for conda in micromamba mamba conda; do
    if have $conda; then
      say "installing conda-forge's $* into .tools/conda"
      $conda $verb --yes --quiet --prefix "$root/.tools/conda" \
        --override-channels --channel conda-forge "$@" >&2 && return
    fi
  done
  return 1
}

new_enough_python() {
  local python
  for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
    if $python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      command -v $python
      return
    fi
  done
  return 1
}

make_venv() {
  "$1" -m venv "$2" >/dev/null 2>&1 || { apt_install python3-venv && "$1" -m venv --clear "$2"; }
}

# An environment holds absolute paths. Moved, it cannot run; copied, it runs the other checkout.
environment_is_stale() {
  [ -f "$root/.venv/made-in" ] &&
    { [ ! "$(cat "$root/.venv/made-in")" -ef "$root" ] || [ ! -x "$root/.venv/bin/python" ]; }
}

# The Python environment in .venv, at the versions in requirements.lock. $1 names an extra.
need_environment() {
  local extra=${1:-} python stamp
  if environment_is_stale; then
    say "the checkout or its Python has moved; removing the old .venv and .tools"
    rm -rf "$root/.venv" "$root/.tools"
  fi
  if [ ! -x "$root/.venv/bin/pip" ]; then
    if python=$(new_enough_python); then
      say "making a Python environment in .venv"
      make_venv "$python" "$root/.venv"
    else
      say "this Python is older than 3.11; installing uv into .tools to fetch a newer one"
      make_venv python3 "$root/.tools/uv"
      "$root/.tools/uv/bin/pip" install --quiet uv
      "$root/.tools/uv/bin/uv" venv --quiet --clear --seed --python 3.12 "$root/.venv"
    fi
  fi
  [ -f "$root/.venv/made-in" ] || echo "$root" >"$root/.venv/made-in"
  # The compiled solver is part of the install, so its source is part of the stamp.
  stamp=$(cd "$root" && find pyproject.toml requirements.lock server -type f \
    \( -path '*/solver/*.py' -o -path '*/solver/*.pxd' -o ! -path 'server/*' \) |
    sort | xargs cat | cksum)
  if [ "$(cat "$root/.venv/installed-$extra" 2>/dev/null)" != "$stamp" ]; then
    say "installing Same Deal and its Python packages into .venv"
    (cd "$root" && .venv/bin/pip install --quiet --disable-pip-version-check \
      --constraint requirements.lock --editable ".${extra:+[$extra]}" >&2)
    echo "$stamp" | tee "$root/.venv/installed-" >"$root/.venv/installed-$extra"
  fi
}

uses_own_redis() {
  [ "$1" = demo ] || { [ -z "${SAMEDEAL_REDIS:-}" ] && [[ " $* " != *" --redis"* ]]; }
}

# Redis 7 or later, or Valkey. Older Ubuntu and Debian releases carry Redis 6.
have_redis() {
  have valkey-server || { have redis-server && ! redis-server --version | grep -q 'v=[1-6]\.'; }
}

# Debian's package starts a service, so it is installed only if it is new enough to be of use.
apt_install_redis() {
  have apt-get || return 1
  apt_redis_is_old && return 1
  # A machine that has never fetched its lists learns the version only now.
  as_root apt-get update -qq && ! apt_redis_is_old && apt_install_listed redis-server
}

apt_redis_is_old() {
  [[ $(apt-cache show --no-all-versions redis-server 2>/dev/null) =~ Version:\ ([0-9]+:)?[1-6]\. ]]
}

# Where there is no conda, its makers' Python library installs the same package. It needs no root.
rattler_install() {
  local tools=$root/.tools
  say "installing py-rattler into .tools, and with it conda-forge's $1 into .tools/conda"
  "$root/.venv/bin/pip" install --quiet --disable-pip-version-check --upgrade \
    --target "$tools/rattler" 'py-rattler>=0.30,<1' >&2 &&
    PYTHONPATH=$tools/rattler "$root/.venv/bin/python" "$root/scripts/conda_install.py" \
      "$tools/conda" "$1" >&2
}

need_redis() {
  have_redis || conda_install valkey-server || brew_install valkey || apt_install_redis ||
    { have dnf && as_root dnf install -y -q valkey; } || rattler_install valkey-server || true
  have_redis || {
    say "could not install Redis 7 or Valkey; put valkey-server or redis-server on PATH"
    exit 1
  }
}

have_chromium() {
  have chromium || have chromium-browser || have google-chrome
}

# Compose 2 or later. Checking a file needs no Docker engine.
have_compose() {
  docker compose version >/dev/null 2>&1 ||
    { have docker-compose && ! docker-compose version --short | grep -q '^1\.'; }
}

# The browser tests use axe-core. npm notes each install in node_modules/.package-lock.json.
need_web_packages() {
  local web=$root/clients/web
  have npm || conda_install nodejs || brew_install node || apt_install nodejs npm
  if [ "$web/package-lock.json" -nt "$web/node_modules/.package-lock.json" ]; then
    say "running: npm ci, in clients/web"
    (cd "$web" && npm ci --no-audit --no-fund --loglevel error >&2)
  fi
}

need_test_programs() {
  # Any Chromium will do, but the headless shell is much quicker. Where there is no Debian package,
  # Playwright fetches one of its own.
  have chromium-headless-shell || { ! grep -qs '^ID=ubuntu' /etc/os-release &&
    apt_install chromium-headless-shell fonts-dejavu-core; } || have_chromium || {
    say "running: playwright install --with-deps chromium"
    playwright install --with-deps chromium >&2
  }
  need_web_packages
  have openssl || conda_install openssl || brew_install openssl || apt_install openssl
  have caddy || conda_install caddy || brew_install caddy || apt_install caddy
  have_compose || conda_install docker-compose || brew_install docker-compose ||
    apt_install docker-compose-v2 || apt_install docker-compose
}
