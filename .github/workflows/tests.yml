name: Tests

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 1 * *" # monthly, to notice when a dependency's release breaks the course

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - name: Install Chromium and axe-core
        run: |
          python3 -m pip install "$(grep -o 'playwright==[0-9.]*' pyproject.toml)"
          python3 -m playwright install --with-deps chromium
          npm install --prefix "$RUNNER_TEMP" axe-core@4.14.2
      - name: Test
        run: python3 start.py test --complete
        env:
          AXE_CORE: ${{ runner.temp }}/node_modules/axe-core/axe.min.js
