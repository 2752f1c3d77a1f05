# Tests every push on all three systems. A tag such as v0.1.0 also builds, installs and smoke-tests each
# installer, and attaches them to a release. Started by hand, it does all but the release.
name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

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
        os: [ubuntu-22.04, windows-2022, macos-15]
        libraries: [pinned]
        include:
          - os: ubuntu-24.04
            libraries: newest
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Use the versions that the installers pin
        if: matrix.libraries == 'pinned'
        run: echo "PIP_CONSTRAINT=packaging/pins.txt" >>"$GITHUB_ENV"
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: sudo apt-get update && xargs sudo apt-get install --yes <packaging/linux/build-packages.txt
      - if: matrix.libraries == 'pinned'
        run: python packaging/bootstrap.py test
      - if: matrix.libraries == 'newest'
        run: .ci/run

  installer:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs a C library as new as its builder's, so that one is old.
        os: [ubuntu-22.04, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      SIGNS_WINDOWS: ${{ startsWith(matrix.os, 'windows') && secrets.WINDOWS_CERTIFICATE != '' }}
      SIGNS_MACOS: ${{ startsWith(matrix.os, 'macos') && secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: |
          version=$(python -c 'import zidara_vtt; print(zidara_vtt.__version__, end="")')
          [ "$GITHUB_REF_NAME" = "v$version" ] || { echo "::error::The program is version $version."; exit 1; }

      - name: Install the tools (Linux)
        if: runner.os == 'Linux'
        run: sudo apt-get update && xargs sudo apt-get install --yes xvfb <packaging/linux/build-packages.txt
      - name: Install the tools (Windows)
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - name: Unpack the certificate (Windows)
        if: env.SIGNS_WINDOWS == 'true'
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
        run: |
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/signing.pfx"
          echo "WINDOWS_CERTIFICATE=$RUNNER_TEMP/signing.pfx" >>"$GITHUB_ENV"
      - name: Unpack the certificate (macOS)
        if: env.SIGNS_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          keychain=$RUNNER_TEMP/signing.keychain-db lock=$(uuidgen)
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/signing.p12"
          security create-keychain -p "$lock" "$keychain"
          security set-keychain-settings -lut 7200 "$keychain"
          security unlock-keychain -p "$lock" "$keychain"
          security import "$RUNNER_TEMP/signing.p12" -P "$PASSWORD" -k "$keychain" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$lock" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
          echo "MACOS_IDENTITY=Developer ID Application" >>"$GITHUB_ENV"

      - name: Build
        env:
          WINDOWS_CERTIFICATE_PASSWORD: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ runner.os == 'macOS' && secrets.APPLE_ID || '' }}
          APPLE_TEAM_ID: ${{ runner.os == 'macOS' && secrets.APPLE_TEAM_ID || '' }}
          APPLE_APP_PASSWORD: ${{ runner.os == 'macOS' && secrets.APPLE_APP_PASSWORD || '' }}
        run: python packaging/build.py

      - name: Install, smoke-test and remove (Linux)
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install --yes ./dist/*.deb
          xvfb-run --server-args="-screen 0 1920x1080x24" python packaging/smoke.py --folder smoke/deb -- zidara-vtt
          sudo apt-get purge --yes zidara-vtt
          tar -xf dist/*.tar.xz -C "$RUNNER_TEMP"
          QT_QPA_PLATFORM=offscreen python packaging/smoke.py -- "$RUNNER_TEMP/zidara-vtt/zidara-vtt"
      - name: Install, smoke-test and remove (Windows)
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $installed = "$env:LOCALAPPDATA\Programs\Zidara VTT"
          $setup = Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait -PassThru
          if ($setup.ExitCode) { throw "The setup ended with $($setup.ExitCode)." }
          python packaging/smoke.py --folder smoke -- "$installed\zidara-vtt.exe"
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process "$installed\Uninstall.exe" /S -Wait
          if (Test-Path "$installed\_internal") { throw "The program is still there." }
      - name: Install, smoke-test and remove (macOS)
        if: runner.os == 'macOS'
        run: |
          app="/Applications/Zidara VTT.app"
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/volume" dist/*.dmg
          ditto "$RUNNER_TEMP/volume/Zidara VTT.app" "$app"
          hdiutil detach "$RUNNER_TEMP/volume"
          python packaging/smoke.py --folder smoke -- "$app/Contents/MacOS/zidara-vtt"
          rm -r "$app"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: screenshots-${{ matrix.os }}
          path: |
            smoke/**/gm.png
            smoke/**/player.png
      - uses: actions/upload-artifact@v4
        with:
          name: installer-${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, installer]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: installer-*
          merge-multiple: true
      - name: Attach the installers and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum zidara-vtt-* >SHA256SUMS
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --title "Zidara VTT ${GITHUB_REF_NAME#v}" --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber zidara-vtt-* SHA256SUMS
