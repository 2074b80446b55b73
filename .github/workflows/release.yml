name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  site:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: web/build site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: site

  pack:
    needs: site
    strategy:
      matrix:
        include:
          - { what: site, os: ubuntu-latest }
          # A program needs a C library no older than that of the system which linked it.
          - { what: x86_64-unknown-linux-gnu, os: ubuntu-22.04 }
          - { what: x86_64-pc-windows-gnu, os: ubuntu-latest }
          - { what: aarch64-apple-darwin, os: macos-latest }
          - { what: x86_64-apple-darwin, os: macos-latest }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      WHAT: ${{ matrix.what }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: site
          path: site
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .ci/pack "$WHAT" site dist
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.what }}
          path: dist

  publish:
    needs: pack
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
          path: dist
      - run: .ci/publish "$GITHUB_REF_NAME" dist
        env:
          GH_TOKEN: ${{ github.token }}
