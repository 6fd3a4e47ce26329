name: ci
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD" && .ci/run

  vcpkg:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-latest, triplet: x64-windows-static-md }
          - { system: macos-latest, triplet: arm64-osx }
    runs-on: ${{ matrix.system }}
    defaults:
      run: { shell: bash }
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: ilammy/msvc-dev-cmd@v1
      - name: Fetch the ANTLR tool that matches vcpkg's runtime
        run: |
          version=$(jq -r .version "$VCPKG_INSTALLATION_ROOT/ports/antlr4/vcpkg.json")
          curl -fsSL -o antlr.jar "https://www.antlr.org/download/antlr-$version-complete.jar"
      - name: Build
        run: |
          cmake -S . -B build -G Ninja --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake" \
            -DVCPKG_TARGET_TRIPLET=${{ matrix.triplet }} -DVCPKG_MANIFEST_FEATURES=tests \
            -DANTLR_JAR="$PWD/antlr.jar" -DSHADERLABC_STATIC=ON -DCMAKE_UNITY_BUILD=ON
          cmake --build build --target portable_tests
      # These machines have no GPU.
      - run: ctest --test-dir build --output-on-failure -L portable
      - run: tools/snapshots --check
