# A pendulum is let go level with its hinge.
name: hinged-wall
domain: {min: [-3, -1, -3], max: [3, 1, 1]}
gravity: [0, 0, -9.80665]
time: {end: 35 s}

materials:
  steel: {density: 7800, young: 200 GPa, poisson: 0.3}

walls:
  - name: bob
    material: steel
    box: {min: [0, -0.05, -0.05], max: [2.5, 0.05, 0.05]}
    motion:
      free: {mass: 1 kg, center: [2, 0, 0], inertia: [0.04, 0.1, 0.1], hinge: {origin: [0, 0, 0], axis: [0, 1, 0]}}

output: {snapshots: none, checkpoints: none, series: {every: 0.01 s}}
