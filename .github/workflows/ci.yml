name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: checks, command: .ci/run}
          - {name: more-bits, command: ./dev check-bits gcc_debug clang no_sse4}
          - {name: platforms, command: ./dev standalone && ./dev windows && ./dev web}
    runs-on: ubuntu-latest
    # Debian 12's versions of the formatter and the linters are the ones that the source satisfies.
    container:
      image: debian:12
      # The sanitizer runs turn address randomisation off, which the default profile forbids.
      options: --security-opt seccomp=unconfined
    timeout-minutes: 60
    env:
      CCACHE_DIR: /tmp/ccache
      CCACHE_MAXSIZE: 2G
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: ccache-${{ matrix.name }}-${{ github.sha }}
          restore-keys: ccache-${{ matrix.name }}-
      - run: ${{ matrix.command }}

  # Untested: nobody has yet built Throng with MSVC or on macOS, so these may fail without failing the run.
  native:
    name: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    continue-on-error: true
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: git clone --depth 1 https://github.com/microsoft/vcpkg build/vcpkg
      - run: >
          cmake -B build/native --toolchain build/vcpkg/scripts/buildsystems/vcpkg.cmake -DCMAKE_BUILD_TYPE=Release
          -DTHRONG_BUILD_GOLDEN=ON -DTHRONG_BUILD_TESTS=OFF -DTHRONG_BUILD_TOOLS=OFF -DTHRONG_BUILD_BENCH=OFF
      - run: cmake --build build/native --config Release --parallel 4
      - run: ctest --test-dir build/native --build-config Release --output-on-failure --no-tests=error
