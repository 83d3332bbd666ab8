site_name: Hitstop
site_description: An entity-component-system game framework for Python, in which time is data
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
hooks: [tools/manual_links.py]
not_in_nav: /source/
watch: [ecs, hitstop]

theme:
  name: material
  font: false
  features:
    - content.code.copy
    - navigation.footer
    - navigation.indexes
    - navigation.tabs
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      primary: black
    - media: "(prefers-color-scheme: dark)"
      primary: black
      scheme: slate

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }

plugins:
  - search:
      separator: '[\s\-,:!=\[\]()"`/.]+'  # the dot, so that `freeze_for` finds `time.freeze_for`
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            extensions: [dataclasses, tools/manual_api.py]  # ours must come last
            preload_modules: [components]  # `hitstop` exports a few of its classes
            filters: public
            heading_level: 1
            show_root_heading: true
            show_if_no_docstring: true
            show_labels: false
            show_source: false
            show_symbol_type_toc: true
            separate_signature: true
            show_signature_annotations: true
            signature_crossrefs: true
            merge_init_into_class: true
            members_order: [__all__, source]
            group_by_category: false
            line_length: 88

nav:
  - Start:
      - index.md
      - Install: source/README.md
      - tutorial.md
      - platformer-tutorial.md
      - guide/examples.md
  - Guide:
      - guide/world.md
      - guide/systems.md
      - guide/per-entity.md
      - guide/time.md
      - guide/input.md
      - guide/drawing.md
      - guide/text.md
      - guide/sound.md
      - guide/animation.md
      - guide/camera.md
      - guide/tiles.md
      - guide/sequences.md
      - guide/ui.md
      - guide/settings.md
      - guide/translation.md
      - guide/spatial.md
      - guide/bodies.md
      - guide/triggers.md
      - guide/rays.md
      - guide/paths.md
      - guide/polygons.md
      - guide/fighting.md
      - guide/top-down.md
      - guide/saves.md
      - guide/rewind.md
      - guide/replays.md
      - guide/determinism.md
      - guide/plugins.md
      - guide/inspector.md
      - guide/testing.md
      - guide/shipping.md
      - guide/platforms.md
      - guide/esper.md
      - guide/pygame.md
  - Modding:
      - modding/first-mod.md
      - modding/reference.md
      - modding/game-api.md
  - Stillfire:
      - stillfire/index.md
      - stillfire/playing.md
      - stillfire/run.md
      - stillfire/weapons.md
      - stillfire/effects.md
      - stillfire/rewards.md
      - stillfire/pickups.md
      - stillfire/enemies.md
      - stillfire/bosses.md
      - stillfire/happenings.md
      - stillfire/planets.md
      - stillfire/terrain.md
      - stillfire/look.md
      - stillfire/sound.md
      - stillfire/lessons.md
      - stillfire/profile.md
      - stillfire/replays.md
      - stillfire/sandbox.md
      - stillfire/mission.md
      - stillfire/sweeps.md
  - Reference:
      - reference/glossary.md
      - reference/performance.md
      - source/CHANGELOG.md
  - API:  # the hook adds a page for each module that api.md lists
      - reference/api.md
  - Internals:
      - internals/architecture.md
      - internals/formats.md
      - internals/output.md
      - internals/releases.md
      - source/CONTRIBUTING.md
