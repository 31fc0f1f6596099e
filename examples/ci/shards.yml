# A GitHub Actions workflow that splits a run over four machines and merges their results. Copy it
# to .github/workflows/, and name your script and an image that has mbt, Chromium and Graphviz.
name: GUI tests
on: [push, pull_request]
permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    container: ${{ vars.MBT_IMAGE }}
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
      - run: mbt run tests/shop.mbt --shard ${{ matrix.shard }}/${{ strategy.job-total }} --report report
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: report/journal.jsonl

  # This job fails if a test failed or a shard is missing, so it is the only one to require.
  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: ${{ vars.MBT_IMAGE }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - run: mbt report shards/* -o report
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report
