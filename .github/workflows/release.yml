# A tag such as v0.2.0 builds the packages, tries each on its own system, and drafts a release.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # Debian 12's older C library lets the program run on more systems. It builds for Windows too.
          - { os: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { os: macos-15 }
          - { os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: github.ref_type == 'tag'
        run: grep -x "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: packaging/build
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/

  try:
    needs: build
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, package: ubuntu-24.04, unpack: "sudo apt-get update && sudo apt-get install -y ./*.deb && tar -xf ./*.tar.gz" }
          - { os: windows-2025, package: ubuntu-24.04, unpack: "unzip -q ./*windows*.zip" }
          - { os: macos-15, package: macos-15, unpack: "unzip -q ./*.zip" }
          - { os: macos-15-intel, package: macos-15-intel, unpack: "unzip -q ./*.zip" }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.package }}
      - run: ${{ matrix.unpack }}
      - name: Solve and verify a sample of each game
        run: |
          program=$(find . -type f \( -name pushturn -o -name pushturn.exe \) -size +1000k)
          puzzles=$(find . -type d -name puzzles)
          "$program" solve "$puzzles/sokoban/first-steps.sok" -o solved.sok
          "$program" verify solved.sok
          "$program" solve "$puzzles/rotation/size-08.json" --time 2s -o answer.json
          "$program" verify "$puzzles/rotation/size-08.json" answer.json

  draft:
    needs: try
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
