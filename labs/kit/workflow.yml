# On GitHub, this runs the checks on each push. The run's page shows your points.
# It fails only for code that you have written: labs and functions that you have not started do not count.
name: Checks

on: [push, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: true

env:
  RUSTUP_TOOLCHAIN: "{rust}"

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/cache/restore@v4
        id: cache
        with:
          key: build-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('Cargo.lock') }}
          path: |
            ~/.cargo/registry
            target
      # Cargo goes by dates, and would build the engine again after each checkout.
      - name: Build the engine
        run: |
          find engine -exec touch -t 202001010000 {} +
          cargo lab --help
      # Saved before the checks, so that a run that fails still makes the next one quick.
      - uses: actions/cache/save@v4
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          key: ${{ steps.cache.outputs.cache-primary-key }}
          path: |
            ~/.cargo/registry
            target
      - name: Run the checks
        run: cargo lab summary | tee -a "$GITHUB_STEP_SUMMARY"
