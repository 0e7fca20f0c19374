# Publishes the course on GitHub Pages, when it is started by hand. See docs/site.md.
# actionlint accepts this file. It has not been run on GitHub.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      without_solutions:
        description: Leave out the hints and solutions
        type: boolean
        default: true

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - run: pip install ".[site]"
      - run: bayeslab site "$RUNNER_TEMP/site" ${{ inputs.without_solutions && '--without-solutions' || '' }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v5
