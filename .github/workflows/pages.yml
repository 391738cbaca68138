# Publishes the game as a static site. First, in the repository's settings, set Pages to be built
# by GitHub Actions. In a fork, also enable workflows on the Actions tab.
name: Publish the site

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}

jobs:
  build:
    # A push publishes only the default branch, whatever its name, and only once Pages is on.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (github.ref_name == github.event.repository.default_branch && github.event.repository.has_pages)
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: pip install .
      - run: clue-widgets site _site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
