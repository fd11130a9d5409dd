"""Makes schema/api.json, and what comes from it. docs/bindings.md describes that file, and `make generated` runs this.

    describe        puts the description together, from these:
      declarations    what clang finds in the headers, with `comments` and `c_types`
      layouts         sizes, alignments and offsets, from clang
      values          constants and defaults, from a program that is linked to the libraries
      field_tables    ranges, from the engine's tables of fields
      rules           checks and applies `pointer_rules` and `value_rules`, which are written by hand
    public_names    src/math/public_names.h
    scene_schema    the keys in schema/scene.schema.json that the tables of fields give
    abi             what a release promises, and whether a description keeps to it
"""
