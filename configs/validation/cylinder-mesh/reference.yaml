title: Rolling inside a meshed cylinder
source: |
  A sphere swings inside a tube of 720 flat segments. The reference is the same run in a `cylinder`.
tolerance: 1%
shape: {cylinder: {from: [0, -0.05, 0], to: [0, 0.05, 0], radius: 0.1}}
