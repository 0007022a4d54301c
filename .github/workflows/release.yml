# Builds the program for each system, and attaches it to a draft release. This workflow has never yet been run.
name: Release
on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest runner, so that the program finds its C library on most systems.
          - { os: ubuntu-22.04, name: linux-x86_64, program: bouncelab }
          - { os: macos-latest, name: macos-arm64, program: bouncelab }
          - { os: windows-latest, name: windows-x86_64, program: bouncelab.exe, features: dxc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo +1.95 build --release --locked --features "${{ matrix.features }}"
      - name: Pack it with its licences
        run: |
          mkdir bouncelab
          cp "target/release/${{ matrix.program }}" LICENSE assets/font-licences.txt bouncelab
          bouncelab/bouncelab info room
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "bouncelab-${{ matrix.name }}.zip" bouncelab
          else
            tar czf "bouncelab-${{ matrix.name }}.tar.gz" bouncelab
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: bouncelab-${{ matrix.name }}.*

  publish:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes bouncelab-*
        env:
          GH_TOKEN: ${{ github.token }}
