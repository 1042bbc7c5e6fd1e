# 1.2 kg of biconvex tablets tumble in a baffled coating pan of 300 mm at 20 rpm.
# A gun coats the upper part of the bed once that flows. `gun.cov` is the spread of the coat among the tablets,
# and `zone.cov` that of their times in a region under the gun.
name: coating-pan
domain: {min: [-155 mm, -95 mm, -155 mm], max: [155 mm, 115 mm, 155 mm]}
gravity: [0, 0, -9.81]
time: {end: 5 s}

materials:
  # Far softer than a pressed tablet, which allows a longer step.
  core: {density: 1300, young: 5 MPa, poisson: 0.3}
  steel: {density: 7800, young: 200 GPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [core, core], restitution: 0.6, friction: 0.4}
    - {between: [core, steel], restitution: 0.6, friction: 0.5}

shapes:
  biconvex: {tablet: {diameter: 10 mm, band: 3 mm, cap: 1 mm}}

particles:
  - name: tablets
    material: core
    shape: biconvex
    fill: {region: {cylinder: {from: [0, -60 mm, 0], to: [0, 60 mm, 0], radius: 125 mm}}, mass: 1.2 kg}

walls:
  - name: pan
    material: steel
    mesh: {file: coating-pan/pan.stl, unit: mm}
    motion: {rotate: {axis: [0, 1, 0], rate: {table: [[0.3 s, 0], [0.5 s, 20 rpm]]}}}

probes:
  - name: gun
    spray: {from: [0, 0, 20 mm], direction: [-1, 0, -1], angle: 40 deg, mass_rate: {table: [[0.7 s, 0], [0.8 s, 5 g/min]]}}
  - {name: zone, residence: {region: {box: {min: [-80 mm, -40 mm, -80 mm], max: [-50 mm, 40 mm, 0]}}}}

output: {snapshots: {every: 0.1 s}, series: {every: 0.02 s}}
