# Builds the program and the Python wheel for each system, and tries both there. For a tag such as
# v0.2.0 it puts them in a draft release, which a person then publishes.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The program needs a C library as new as its builder's, so that is an old one.
          - { name: linux-x86_64, runner: ubuntu-22.04 }
          - { name: linux-arm64, runner: ubuntu-22.04-arm }
          - { name: macos-arm64, runner: macos-15 }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: windows-x86_64, runner: windows-2025, suffix: .exe }
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    env:
      FOLDER: nimatron-${{ matrix.name }}
      PROGRAM: nimatron${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path python/Cargo.toml --out wheels --target-dir wheel-target
          manylinux: "2_28"
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}

      - name: Build the program
        run: cargo build --release --locked --package nimatron

      - name: Compare the tag with the version
        if: github.ref_type == 'tag'
        run: |
          "target/release/$PROGRAM" --version | grep -F "nimatron ${GITHUB_REF_NAME#v} "

      - name: Try both
        run: |
          "target/release/$PROGRAM" grade -- python examples/program.py
          "target/release/$PROGRAM" arena easy hard 'python examples/program.py'
          pip install wheels/*.whl
          python -c "import nimatron; print(nimatron.analyse(nimatron.preset('classic')))"
          nimatron solve 3 5 7

      - name: Pack them
        run: |
          mkdir dist "$FOLDER"
          cp wheels/*.whl dist
          cp -R "target/release/$PROGRAM" LICENSE README.md docs examples "$FOLDER"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$FOLDER.zip" "$FOLDER"
          else
            tar -czf "dist/$FOLDER.tar.gz" "$FOLDER"
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  # Whoever publishes the draft should read these results first.
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --workspace --no-fail-fast

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
