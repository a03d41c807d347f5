# On each release: publish the site to GitHub Pages, and attach the single file to the release.
# docs/page.md has the two settings that the repository needs.
name: Page

on:
  release:
    types: [published]
  workflow_dispatch:

permissions: {}

concurrency: page

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - run: python -m pip install .
      - run: pbem page -o "$RUNNER_TEMP/pbem.html" --site "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site
      - if: github.event_name == 'release'
        run: gh release upload "$TAG" "$RUNNER_TEMP/pbem.html" --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
