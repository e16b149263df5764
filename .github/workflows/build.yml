name: Build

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
          - { system: ubuntu-24.04, name: linux-x86-64, program: sparselife }
          - { system: windows-latest, name: windows-x86-64, program: sparselife.exe }
          - { system: macos-latest, name: macos-arm64, program: sparselife }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: cargo test --locked
      - name: Pack the program
        if: github.ref_type == 'tag'
        env:
          PACKAGE: sparselife-${{ github.ref_name }}-${{ matrix.name }}
          PROGRAM: ${{ matrix.program }}
          # Links that the program copies lead to the page.
          SPARSELIFE_PAGE: https://${{ github.repository_owner }}.github.io/${{ github.event.repository.name }}/
        run: |
          cargo build --locked --release
          mkdir "$PACKAGE" packed
          cp -R "target/release/$PROGRAM" README.md LICENSE docs "$PACKAGE"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$PACKAGE.zip" "$PACKAGE"
          else
            tar czf "packed/$PACKAGE.tar.gz" "$PACKAGE"
          fi
      - uses: actions/upload-artifact@v7
        if: github.ref_type == 'tag'
        with:
          name: ${{ matrix.name }}
          path: packed

  wheel:
    if: github.ref_type == 'tag'
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-24.04, name: linux-x86-64 }
          - { system: ubuntu-24.04-arm, name: linux-arm64 }
          - { system: windows-latest, name: windows-x86-64 }
          - { system: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --strip --manifest-path src/python/Cargo.toml --out packed
          manylinux: "2014"
          rust-toolchain: stable
      - name: Try the wheel
        run: |
          python -m pip install packed/*.whl
          python -c "import sparselife as sl; assert sl.gun(97).identify().period == 97"
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.name }}
          path: packed

  release:
    if: github.ref_type == 'tag'
    needs: [test, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: "*-*64"
          path: packed
          merge-multiple: true
      - name: Attach the programs and the wheels to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" packed/* --clobber

  page:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown --no-self-update && rustup default stable
      - run: src/web/build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web
      - id: publish
        uses: actions/deploy-pages@v5
