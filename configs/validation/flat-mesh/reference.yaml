title: Rolling across a flat mesh
source: |
  A sphere slides and rolls across some 50 edges of a mesh, and straight over vertices. The reference is
  the same run on a `plane`.
tolerance: 0.1%
shape: {plane: {point: [0, 0, 0], normal: [0, 0, 1]}}
