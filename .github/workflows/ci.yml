name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

# The cache action keeps the checkout's own target folder, so xtask's build cache goes there.
env:
  CARGO_TARGET_DIR: ${{ github.workspace }}/target

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failed-test-${{ matrix.os }}
          path: target/debug/failed-test.png
          if-no-files-found: ignore

  # The Seatbelt profile has never run, so the sandbox is off on macOS and this job blocks no release.
  seatbelt:
    runs-on: macos-15
    timeout-minutes: 30
    continue-on-error: true
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --package sightline-sandbox
        env:
          SIGHTLINE_TEST_SEATBELT: 1

  # Ubuntu 24.04 refuses namespaces to a program with no AppArmor profile, which the .deb brings.
  apparmor:
    needs: package
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: installers-ubuntu-22.04
      - run: sudo apt-get update && sudo apt-get install -y ./deb/*.deb
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=1
      - run: sightline sandbox -- sh -c 'touch inside && ! touch ~/outside'

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # This is the oldest Ubuntu, because a build runs only on a glibc as new as its own.
          - { os: ubuntu-22.04, bundles: "deb,rpm,appimage" }
          - { os: macos-15, bundles: "app,dmg" }
          - { os: macos-15-intel, bundles: "app,dmg" }
          - { os: windows-2025, bundles: "nsis,msi" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.os }}
      # The build comes before any step with a secret, because it runs the dependencies' own scripts.
      - run: cargo xtask build

      - name: Import the Windows certificate, if there is one
        if: runner.os == 'Windows' && github.event_name == 'push'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          if (-not $env:CERTIFICATE) { exit 0 }
          $file = Join-Path $env:RUNNER_TEMP 'certificate.pfx'
          [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
          $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
          $imported = Import-PfxCertificate $file Cert:\CurrentUser\My -Password $password
          Remove-Item $file
          $windows = @{ certificateThumbprint = $imported.Thumbprint; digestAlgorithm = 'sha256'; timestampUrl = 'http://timestamp.digicert.com' }
          @{ bundle = @{ windows = $windows } } | ConvertTo-Json -Depth 3 | Set-Content src-tauri/tauri.windows.conf.json

      - name: Package, signed and notarised as far as the secrets allow
        env:
          BUNDLES: ${{ matrix.bundles }}
          SIGN: ${{ runner.os == 'macOS' && github.event_name == 'push' }}
          APPLE_CERTIFICATE: ${{ secrets.APPLE_CERTIFICATE }}
          APPLE_CERTIFICATE_PASSWORD: ${{ secrets.APPLE_CERTIFICATE_PASSWORD }}
          APPLE_SIGNING_IDENTITY: ${{ secrets.APPLE_SIGNING_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          # Tauri treats an empty variable as one that is set.
          for name in "${!APPLE_@}"; do
            if [ "$SIGN" != true ] || [ -z "${!name}" ]; then unset "$name"; fi
          done
          cargo xtask package --bundles "$BUNDLES"

      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ matrix.os }}
          if-no-files-found: error
          path: |
            target/release/bundle/*/*.deb
            target/release/bundle/*/*.rpm
            target/release/bundle/*/*.AppImage
            target/release/bundle/*/*.dmg
            target/release/bundle/*/*.exe
            target/release/bundle/*/*.msi

  release:
    if: github.ref_type == 'tag'
    needs: [test, package]
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: installers-*
          path: installers
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes installers/*/*
