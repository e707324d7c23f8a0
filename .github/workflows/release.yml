name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      # The program runs where glibc is at least as new as here. The smoke test needs a network namespace.
      image: debian:12
      options: --cap-add SYS_ADMIN --cap-add SYS_PTRACE --security-opt apparmor=unconfined --init
    steps:
      - uses: actions/checkout@v4
      - name: Install the system's packages
        run: |
          apt-get update
          xargs -a build/debian-packages.txt apt-get install -y --no-install-recommends \
            debootstrap glslc libvulkan-dev spirv-headers
      - name: Build and smoke-test
        run: build/package.sh
      - name: Open the window in a minimal Debian
        run: build/bare_debian.sh
      - name: Keep the executable bit
        run: tar -C dist -cf hillock-linux.tar .
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: hillock-linux.tar
          compression-level: 0

  windows:
    runs-on: windows-2022
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Install the Vulkan SDK
        shell: pwsh
        run: |
          choco install vulkan-sdk --yes --no-progress
          $sdk = (Get-ChildItem C:\VulkanSDK | Select-Object -Last 1).FullName
          "VULKAN_SDK=$sdk" >> $env:GITHUB_ENV
          "$sdk\Bin" >> $env:GITHUB_PATH
      - name: Build and smoke-test
        run: python build/start.py --developer build.package
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist
          compression-level: 0

  macos:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Build and smoke-test
        run: build/package.sh
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist
          compression-level: 0
