name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git npm
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # Each release's examples are taken from its commit.
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$PWD" && .ci/run
        shell: bash

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { preset: windows, runner: windows-2022 }
          - { preset: windows-mingw, runner: windows-2022 }
          - { preset: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      PRESET: ${{ matrix.preset }}
    steps:
      - uses: actions/checkout@v4
      - run: echo "VCPKG_ROOT=$VCPKG_INSTALLATION_ROOT" >> "$GITHUB_ENV"
      - run: cmake --preset "$PRESET" -DKITLOFT_BUILD_TESTS=ON -DVCPKG_MANIFEST_FEATURES=tests
      - run: cmake --build --preset "$PRESET"
      # These runners have no OpenGL 3.3.
      - run: >
          ctest --test-dir "build/$PRESET" --build-config Release --output-on-failure --label-regex
          '^(assets|collide|core|draw|ecs|formats|maps|media|mesh|models|pack|reflect|save|scenes|sheets|sound|stage)$'
      - if: matrix.preset == 'windows'
        run: build/windows/bin/kitloft export --for windows --target platformer -o build/exported
      - if: matrix.preset == 'windows'
        uses: actions/upload-artifact@v4
        with:
          name: platformer-windows
          path: build/exported

  web:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9
      - run: ./dev install build/installed
      - run: >
          VCPKG_ROOT="$VCPKG_INSTALLATION_ROOT"
          build/installed/bin/kitloft export --for web --target platformer -o build/exported
      - uses: actions/upload-artifact@v4
        with:
          name: platformer-web
          path: build/exported
