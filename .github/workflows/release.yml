name: Release

on:
  push:
    tags: ['v*']
  # Builds and packs without publishing.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  addon:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # An addon needs a glibc at least as new as the one that it was built on, hence the old image.
          - { platform: linux-x64-gnu, runner: ubuntu-24.04, image: 'node:22-bullseye' }
          - { platform: linux-arm64-gnu, runner: ubuntu-24.04-arm, image: 'node:22-bullseye' }
          - { platform: linux-x64-musl, runner: ubuntu-24.04, image: 'node:22-alpine' }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm, image: 'node:22-alpine' }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025 }
          - { platform: win32-arm64, runner: windows-11-arm }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # "npm ci" runs the build, which ends by loading the addon.
      - name: Build in a container
        if: matrix.image
        env:
          IMAGE: ${{ matrix.image }}
        run: |
          docker run --rm --volume "$PWD:/source" --workdir /source "$IMAGE" sh -euc '
            if command -v apk; then apk add --no-cache build-base curl; fi
            curl --proto =https --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --profile minimal
            . ~/.cargo/env
            npm ci'
      - uses: actions/setup-node@v5
        if: ${{ !matrix.image }}
        with:
          node-version: 22
          package-manager-cache: false
      - name: Build
        if: ${{ !matrix.image }}
        run: |
          rustup update stable --no-self-update
          npm ci
      - uses: actions/upload-artifact@v4
        with:
          name: addon-${{ matrix.platform }}
          path: jev-browser.${{ matrix.platform }}.node
          if-no-files-found: error

  publish:
    needs: addon
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          registry-url: https://registry.npmjs.org
          package-manager-cache: false
      - uses: actions/download-artifact@v5
        with:
          pattern: addon-*
          merge-multiple: true
      - name: Check and pack
        run: |
          npm ci --ignore-scripts
          node scripts/build.mjs js
          node scripts/pack-release.mjs . "$RUNNER_TEMP/release"
          node scripts/check-install.mjs tarball
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: ${{ runner.temp }}/release
      - name: Publish
        if: github.event_name == 'push'
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
        # The platform packages go first, so that the main one never names one that is missing.
        run: |
          test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
          for package in "$RUNNER_TEMP"/release/platforms/*.tgz "$RUNNER_TEMP"/release/*.tgz; do
            npm publish "$package" --access public
          done
