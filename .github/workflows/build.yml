name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-latest, script: .ci/run }
          - { system: windows-latest, script: scripts/test }
          - { system: macos-latest, script: scripts/test }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: ${{ matrix.script }}

  package:
    if: github.ref_type == 'tag'
    needs: test
    permissions:
      contents: write
    strategy:
      # The first to finish makes the release.
      max-parallel: 1
      matrix:
        include:
          # The older the system, the older the glibc that the program runs on.
          - { system: ubuntu-22.04, platform: linux }
          - { system: ubuntu-latest, platform: windows }
          - { system: ubuntu-latest, platform: web }
          - { system: macos-latest, platform: macos }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: scripts/package ${{ matrix.platform }}
      - run: scripts/attach "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
